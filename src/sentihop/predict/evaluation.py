"""Scoring a model on a labelled file. Given aspects take constant memory."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from sentihop.core.errors import SentihopError
from sentihop.core.records import CONFLICT
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import stream_rows
from sentihop.formats.input_file import name_of
from sentihop.formats.rows import Row
from sentihop.predict.answers import Evaluation
from sentihop.predict.overlap import Overlap, learned_from
from sentihop.predict.rows import Tally, check_task, predict_rows
from sentihop.predict.scorer import Scorer
from sentihop.reviews.model.marked_opinions import MarkedOpinions, find_opinions
from sentihop.scoring.label_map import OPTION, LabelMap, labels_by_spelling
from sentihop.scoring.metrics import macro_f1
from sentihop.scoring.opinions import opinion_scores

if TYPE_CHECKING:
    from sentihop.reviews.model.opinion_scorer import OpinionScorer

NO_LABEL = "the label is empty"
IS_CONFLICT = f"the label is {CONFLICT}"
MAPPED_TO_NONE = "the label map leaves its label out"


def evaluate_file(
    scorer: Scorer,
    path: Path,
    options: ReadOptions,
    tally: Tally,
    label_map: LabelMap | None = None,
) -> Evaluation:
    labels, name = scorer.config.labels, name_of(path)
    known = labels_by_spelling(labels, label_map or {})
    pairs: Counter[tuple[str | None, str | None]] = Counter()
    left_out: Counter[str] = Counter()
    overlap = Overlap(scorer)
    with stream_rows(path, options) as rows:
        check_task(scorer, rows, name)
        if "label" not in rows.roles:
            raise SentihopError(
                f"{name} has no labels to score against. Name their column with --label-column, or "
                "use `sentihop predict`."
            )
        theirs = _FileLabels(labels, known, f"{name}, {rows.unit}")
        marked = MarkedOpinions(theirs.label_of, tally)
        asked = marked.gather(rows) if scorer.finds_opinions and "opinion" in rows.roles else rows
        for batch in predict_rows(scorer, replace(rows, rows=theirs.labelled(asked)), tally):
            pairs.update((row.example.label, answer.label) for row, answer in batch if row.example)
            left_out.update(row.reason for row, _ in batch if row.reason)
            overlap.add(row.text for row, _ in batch if row.example)
    reviews = marked.reviews()
    overlap.add(reviews)
    has_words = any(opinion.words for own in reviews.values() for opinion in own)
    if not (pairs or has_words):
        why = "; ".join(tally.remarks()) or "it has no rows"
        raise SentihopError(f"{name} has nothing to score: {why}. Give labelled examples.")

    tally.notes.append(overlap.note())
    confusion = {given: {said: pairs[given, said] for said in labels} for given in labels}
    counts = np.array([list(row.values()) for row in confusion.values()])
    evaluation = Evaluation(
        examples=pairs.total(),
        accuracy=100 * float(counts.trace() / counts.sum()) if pairs else None,
        macro_f1=macro_f1(counts) if pairs else None,
        confusion=confusion,
        left_out=dict(left_out),
        learned_from=learned_from(scorer),
        seen=overlap.counts(),
    )
    if not has_words:
        return evaluation
    scores = opinion_scores(reviews, find_opinions(cast("OpinionScorer", scorer), reviews))
    return replace(evaluation, reviews=len(reviews), **scores._asdict())


class _FileLabels(NamedTuple):
    labels: list[str]  # the model's
    known: LabelMap
    place: str  # what an error says before a row's number

    def label_of(self, given: str | None, row: Row) -> str | None:
        """The model's label for one of the file's. None if there is none to score against."""
        if given in self.known or given in (None, CONFLICT):
            return self.known.get(given)
        raise SentihopError(
            f"{self.place} {row.line}: the model does not know the label "
            f"{given!r:.60}. Its labels are {', '.join(self.labels)}. Say which it is with "
            f'{OPTION}: "{given:.60}=LABEL", or "{given:.60}=" to leave its rows out.'
        )

    def labelled(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The rows, with a reason in place of each example that has no such label."""
        for row in rows:
            if row.example is None:
                yield row
            elif label := self.label_of(row.example.label, row):
                yield row._replace(example=row.example._replace(label=label))
            elif row.example.label in self.known:
                yield row._replace(example=None, reason=MAPPED_TO_NONE)
            else:
                reason = IS_CONFLICT if row.example.label else NO_LABEL
                yield row._replace(example=None, reason=reason)
