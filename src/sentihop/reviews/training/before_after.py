"""A model before and after adapting, on the same reviews, and whether the change is real.

Every measure is a ratio of two sums over reviews, so resampling the reviews is cheap.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from math import inf
from typing import NamedTuple

import numpy as np

from sentihop.core.records import CONFLICT, Opinion
from sentihop.reviews.training.asked import Answers, given_aspects, marks_words
from sentihop.scoring.opinions import COMPLAINT, Reviews
from sentihop.scoring.significance import Difference, Judgement, Verdict, judge

RESAMPLES = 1000
FEWEST_REVIEWS = 10  # that a measure counts. With fewer, the bootstrap is far too sure.
WORTHWHILE = 5  # points. "No better" needs reviews enough to rule out such a gain in MAIN.
DOUBTFUL_LOSS = 10  # points of complaints found. Even within noise, it forbids "better".
MAIN = "span_label_f1"


class Ratio(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> float:
        return 100 * self.part / max(1, self.whole)


class Change(NamedTuple):
    before: Ratio
    after: Ratio
    judgement: Judgement


class Outcome(StrEnum):
    BETTER = "better"
    MIXED = "mixed"
    WORSE = "worse"
    NO_BETTER = "no better"
    TOO_FEW = "too few to tell"


def changes(marked: Reviews, before: Answers, after: Answers) -> dict[str, Change]:
    """By measure. The verdicts are corrected for their number, as all of the project's are."""
    old, new = ratios(marked, before), ratios(marked, after)
    judged = judge({name: _difference(old[name], new[name]) for name in old})
    return {name: Change(_total(old[name]), _total(new[name]), judged[name]) for name in old}


def outcome(found: Mapping[str, Change]) -> Outcome:
    verdicts = {change.judgement.verdict for change in found.values()}
    if Verdict.WORSE in verdicts:
        return Outcome.MIXED if Verdict.BETTER in verdicts else Outcome.WORSE
    if Verdict.BETTER in verdicts:
        loss = -found["complaints_found"].judgement.difference
        return Outcome.BETTER if loss <= DOUBTFUL_LOSS else Outcome.TOO_FEW
    return Outcome.NO_BETTER if found[MAIN].judgement.high < WORTHWHILE else Outcome.TOO_FEW


def ratios(marked: Reviews, answers: Answers) -> dict[str, np.ndarray]:
    """For each measure, [review, part or whole]. Those that `opinion_scores` has sum to its own.

    Where the file marks no opinion without an aspect, such a finding is neither right nor wrong.
    """
    has_unnamed, has_words = marks_unnamed(marked), marks_words(marked)
    rows = [
        _review(own, [o for o in answers.found[text] if has_unnamed or o.aspect], answers)
        for text, own in marked.items()
    ]
    names = [name for name in rows[0] if has_words or name != "triplet_f1"]
    return {name: np.array([row[name] for row in rows]) for name in names}


def marks_unnamed(marked: Reviews) -> bool:
    return any(opinion.start is None for own in marked.values() for opinion in own)


def _review(
    marked: Sequence[Opinion], found: Sequence[Opinion], answers: Answers
) -> dict[str, Ratio]:
    def f1(key: Callable[[Opinion], object]) -> Ratio:
        ours, theirs = (set(filter(None, map(key, side))) for side in (marked, found))
        return Ratio(2 * len(ours & theirs), len(ours) + len(theirs))

    has, is_said = (any(o.label == COMPLAINT for o in side) for side in (marked, found))
    hits = [(e.label, e.label == answers.judged[e]) for e in given_aspects(marked)]
    negative = [is_right for label, is_right in hits if label == COMPLAINT]
    return {
        "span_f1": f1(lambda o: o.aspect and o[1:3]),
        MAIN: f1(lambda o: o.aspect and o.label != CONFLICT and o[1:4]),
        "triplet_f1": f1(lambda o: o[1:6]),
        "accuracy": Ratio(sum(is_right for _, is_right in hits), len(hits)),
        "complaints_found": Ratio(has and is_said, has),
        "complaints_right": Ratio(has and is_said, is_said),
        "negative_recall": Ratio(sum(negative), len(negative)),
    }


def _total(rows: np.ndarray) -> Ratio:
    return Ratio(*map(int, rows.sum(axis=0)))


def _difference(old: np.ndarray, new: np.ndarray) -> Difference:
    """Its standard error is a paired bootstrap's. One case is allowed for, as McNemar does."""
    before, after = _total(old), _total(new)
    estimate = after.percent - before.percent
    counted = int(min(np.count_nonzero(side[:, 1]) for side in (old, new)))
    if counted < FEWEST_REVIEWS:
        return Difference(estimate, inf, 1)
    reviews = len(old)
    draws = np.random.default_rng(0).multinomial(reviews, [1 / reviews] * reviews, RESAMPLES)
    then, now = (100 * (draws @ s[:, 0]) / (draws @ s[:, 1]).clip(min=1) for s in (old, new))
    error = float((now - then).std(ddof=1))
    return Difference(estimate, error, counted - 1, 100 / min(before.whole, after.whole))
