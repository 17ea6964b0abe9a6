"""Scoring the opinions that a model finds by itself against those that a labelled file marks."""

from collections.abc import Iterator
from dataclasses import replace

from sentihop.core.records import Opinion
from sentihop.formats.rows import WITHOUT_ASPECTS, Row, RowStream
from sentihop.formats.terms import NO_ASPECT
from sentihop.predict.answers import Evaluation, FoundOpinion
from sentihop.predict.evaluation import Evaluator
from sentihop.predict.queries import batches
from sentihop.reviews.model.opinion_scorer import OpinionScorer
from sentihop.reviews.model.scores import opinion_scores

PARTLY_LABELLED = "left out of the opinions' scores with all of its text: an opinion has no label"


class OpinionEvaluator(Evaluator):
    """Gathers each text's opinions from the rows on their way to being judged, in any order."""

    scorer: OpinionScorer
    _marked: dict[str, list[Opinion]]  # by text

    def labelled(self, rows: RowStream) -> Iterator[Row]:
        self._marked, has_opinions = {}, "opinion" in rows.roles
        return super().labelled(replace(rows, rows=self._gather(rows)) if has_opinions else rows)

    def _gather(self, rows: RowStream) -> Iterator[Row]:
        """Pass on all but the opinions without an aspect, which are scored here alone."""
        for row in rows:
            given = row.opinions or ([Opinion(*row.example[:4])] if row.example else [])
            opinions = [
                o._replace(label=self.label_of(o.label, row)) for o in given if not o.whole_text
            ]
            if opinions or row.reason in (WITHOUT_ASPECTS, NO_ASPECT):
                self._marked.setdefault(row.text, []).extend(opinions)
            if not all(opinion.label for opinion in opinions):
                self.tally.remark(PARTLY_LABELLED, row.line)
            if row.example or not any(opinion.words for opinion in opinions):
                yield row

    def scores(self) -> Evaluation:
        """Partly labelled texts are left out: there, a right find would count as a wrong one."""
        marked = {text: ops for text, ops in self._marked.items() if all(o.label for o in ops)}
        self.note_seen(marked)
        if not any(opinion.words for opinions in marked.values() for opinion in opinions):
            return super().scores()
        found = {
            text: list(map(as_marked, opinions))
            for batch in batches(marked, str)
            for text, opinions in zip(batch, self.scorer.find(batch), strict=True)
        }
        scores = opinion_scores(marked, found)._asdict()
        return replace(super().scores(), reviews=len(marked), **scores)


def as_marked(found: FoundOpinion) -> Opinion:
    words = found.opinion_start, found.opinion_end
    return Opinion(found.text, found.start, found.end, found.label, *words)
