"""The opinions that a labelled file marks, and those that a model finds in the same texts."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from sentihop.core.records import Opinion
from sentihop.formats.rows import WITHOUT_ASPECTS, Row
from sentihop.formats.terms import NO_ASPECT
from sentihop.predict.answers import FoundOpinion
from sentihop.predict.queries import batches
from sentihop.predict.rows import Tally

if TYPE_CHECKING:
    from sentihop.reviews.model.opinion_scorer import OpinionScorer

PARTLY_LABELLED = "left out of the opinions' scores with all of its text: an opinion has no label"


class MarkedOpinions:
    """Gathers each text's opinions from rows on their way to being judged, in any order."""

    def __init__(self, label_of: Callable[[str | None, Row], str | None], tally: Tally) -> None:
        """`label_of` gives the model's label for the file's, or None to leave it out."""
        self._label_of, self._tally = label_of, tally
        self._reviews: dict[str, list[Opinion]] = {}

    def gather(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Pass on all but the opinions without an aspect, which are scored here alone."""
        for row in rows:
            given = row.opinions or ([Opinion(*row.example[:4])] if row.example else [])
            own = [
                o._replace(label=self._label_of(o.label, row)) for o in given if not o.whole_text
            ]
            if own or row.reason in (WITHOUT_ASPECTS, NO_ASPECT):
                self._reviews.setdefault(row.text, []).extend(own)
            if not all(opinion.label for opinion in own):
                self._tally.remark(PARTLY_LABELLED, row.line)
            if row.example or not any(opinion.words for opinion in own):
                yield row

    def reviews(self) -> dict[str, list[Opinion]]:
        """Without partly labelled texts, in which a right find would count as a wrong one."""
        return {text: own for text, own in self._reviews.items() if all(o.label for o in own)}


def find_opinions(scorer: "OpinionScorer", texts: Iterable[str]) -> dict[str, list[Opinion]]:
    return {
        text: list(map(as_marked, found))
        for batch in batches(texts, str)
        for text, found in zip(batch, scorer.find(batch), strict=True)
    }


def as_marked(found: FoundOpinion) -> Opinion:
    words = found.opinion_start, found.opinion_end
    return Opinion(found.text, found.start, found.end, found.label, *words)
