"""How well found opinions match marked ones. A span counts only if it is exactly the same."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sentihop.core.records import CONFLICT, Opinion
from sentihop.core.spans import span_f1

Reviews = Mapping[str, Sequence[Opinion]]  # each text's opinions; none for a text that has none
COMPLAINT = "negative"


class OpinionScores(NamedTuple):
    """In percent. A review has a complaint if any of its opinions is negative."""

    span_f1: float  # of the aspects that are named
    span_label_f1: float  # of those, each with each of its labels
    triplet_f1: float | None  # of aspect or none, words and label; None if no words are marked
    complaints_found: float  # of the reviews that have one
    complaints_right: float  # of the reviews that are said to have one

    @property
    def complaint_f1(self) -> float:
        found, right = self.complaints_found, self.complaints_right
        return 2 * found * right / (found + right) if found else 0.0


def reviews_of(rows: Iterable[Mapping[str, Any]]) -> dict[str, list[Opinion]]:
    """From rows of records.OPINIONS. A row with a text alone stands for a text without opinions."""
    reviews: dict[str, list[Opinion]] = {}
    for row in rows:
        opinion = Opinion(**{key: row[key] for key in Opinion._fields})
        own = reviews.setdefault(opinion.text, [])
        if opinion.label or opinion.start is not None:
            own.append(opinion)
    return reviews


def opinion_scores(marked: Reviews, found: Reviews) -> OpinionScores:
    def keys(reviews: Reviews, key: Callable[[Opinion], object]) -> set[object]:
        pairs = ((text, key(opinion)) for text in marked for opinion in reviews[text])
        return {pair for pair in pairs if pair[1] is not None}

    def f1(key: Callable[[Opinion], object]) -> float:
        return span_f1(keys(marked, key), keys(found, key))

    has_words = any(o.opinion_start is not None for own in marked.values() for o in own)
    have, said = (keys(side, lambda o: o.label == COMPLAINT or None) for side in (marked, found))
    return OpinionScores(
        f1(lambda o: None if o.start is None else (o.start, o.end)),
        f1(lambda o: None if o.start is None or o.label == CONFLICT else (o.start, o.end, o.label)),
        f1(lambda o: (o.start, o.end, o.opinion_start, o.opinion_end, o.label))
        if has_words
        else None,
        100 * len(have & said) / max(1, len(have)),
        100 * len(have & said) / max(1, len(said)),
    )
