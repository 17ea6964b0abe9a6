"""How well found opinions match marked ones. A span counts only if it is exactly the same."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from sentihop.core.records import CONFLICT, Example, Opinion
from sentihop.core.spans import Ratio, Span, span_f1
from sentihop.reviews.model import COMPLAINT

Reviews = Mapping[str, Sequence[Opinion]]  # each text's opinions; none for a text that has none
MISSED_COMPLAINT = 1.2  # costs as much as this many false ones
_SENTENCE = re.compile(
    r"\S.*?(?:[.!?\u0964](?:\s*[.!?])*(?=\s)|[\u3002\uff01\uff1f]+|$)", re.DOTALL
)


class OpinionScores(NamedTuple):
    """In percent. A review has a complaint if any of its opinions is negative."""

    span_f1: float  # of the aspects that are named
    span_label_f1: float  # of those, each with each of its labels
    triplet_f1: float | None  # of aspect or none, words and label; None if no words are marked
    complaints_found: float  # of the reviews that have one
    complaints_right: float  # of the reviews in which one is found

    @property
    def merit(self) -> float:
        """What validation chooses by: the mean of the three F1 scores and of one for complaints."""
        f1s = self.span_f1, self.span_label_f1, self.triplet_f1
        found, right = self.complaints_found, self.complaints_right
        complaints = (1 + MISSED_COMPLAINT) / (MISSED_COMPLAINT / found + 1 / right) if found else 0
        return fmean(score for score in (*f1s, complaints) if score is not None)


def reviews_of(rows: Iterable[Mapping[str, Any]]) -> dict[str, list[Opinion]]:
    """From rows of records.OPINIONS. A row with a text alone stands for a text without opinions."""
    reviews: dict[str, list[Opinion]] = {}
    for row in rows:
        opinion = Opinion(**{key: row[key] for key in Opinion._fields})
        opinions = reviews.setdefault(opinion.text, [])
        if opinion.label or opinion.start is not None:
            opinions.append(opinion)
    return reviews


def sentence_spans(text: str) -> list[Span]:
    """By their stops alone, since the corpora have lost their line breaks."""
    return [sentence.span() for sentence in _SENTENCE.finditer(text)]


def all_opinions(reviews: Reviews) -> list[Opinion]:
    return [opinion for opinions in reviews.values() for opinion in opinions]


def marks_words(reviews: Reviews) -> bool:
    return any(opinion.opinion_start is not None for opinion in all_opinions(reviews))


def agreed_spans(opinions: Iterable[Opinion], of_words: bool = False) -> list[Example]:
    """The aspects, or the opinion words, on whose label the opinions agree. Each comes once."""
    spans = dict.fromkeys(
        Example(o.text, *(o.word_span if of_words else o.span), o.label) for o in opinions
    )
    labels = Counter(span._replace(label=None) for span in spans)
    labelled = (s for s in spans if s.start is not None and s.label not in (None, CONFLICT))
    return [span for span in labelled if labels[span._replace(label=None)] == 1]


def opinion_scores(marked: Reviews, found: Reviews) -> OpinionScores:
    counts = opinion_counts(marked, found)
    scores: dict[str, Any] = {name: Ratio.total(counts[name]).percent for name in counts}
    return OpinionScores(triplet_f1=scores.pop("triplet_f1", None), **scores)


def opinion_counts(marked: Reviews, found: Reviews) -> dict[str, np.ndarray]:
    """For each of the `OpinionScores` that is not None, [review, part or whole]."""
    names = [name for name in OpinionScores._fields if name != "triplet_f1" or marks_words(marked)]
    rows = [_ratios(marked[text], found[text]) for text in marked]
    return {name: np.array([row[name] for row in rows], int).reshape(-1, 2) for name in names}


def _ratios(marked: Sequence[Opinion], found: Sequence[Opinion]) -> dict[str, Ratio]:
    sides = marked, found
    named = [[opinion for opinion in side if opinion.start is not None] for side in sides]
    labelled = [{(o.span, o.label) for o in side if o.label != CONFLICT} for side in named]
    complains, is_flagged = (any(o.label == COMPLAINT for o in side) for side in sides)
    return {
        "span_f1": span_f1(*({o.span for o in side} for side in named)),
        "span_label_f1": span_f1(*labelled),
        "triplet_f1": span_f1(*({(o.span, o.word_span, o.label) for o in side} for side in sides)),
        "complaints_found": Ratio(complains and is_flagged, complains),
        "complaints_right": Ratio(complains and is_flagged, is_flagged),
    }
