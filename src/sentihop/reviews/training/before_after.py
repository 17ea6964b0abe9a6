"""A model before and after adapting, on the same reviews, and whether the change is real."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from sentihop.core.records import Example
from sentihop.core.spans import Ratio
from sentihop.scoring.bootstrap import difference
from sentihop.scoring.opinions import COMPLAINT, Reviews, agreed_spans, all_opinions, opinion_counts
from sentihop.scoring.significance import Judgement, Verdict, judge

WORTHWHILE = 5  # points. "No better" needs enough reviews to rule out such a gain in MAIN.
DOUBTFUL_LOSS = 10  # points of complaints found. Even within noise, it forbids "better".
MAIN = "span_label_f1"
MEASURES = {  # the title of each one's row, and what a model can be better at
    "span_f1": ("Aspects found, F1", "finding aspects"),
    MAIN: ("Aspects found with their label, F1", "finding aspects with their labels"),
    "triplet_f1": ("Whole opinions found, F1", "finding whole opinions"),
    "accuracy": ("Given aspects: judged right", "judging given aspects"),
    "complaints_found": ("Reviews with a complaint: found", "finding complaints"),
    "complaints_right": ("Reviews said to have a complaint: right", "avoiding false complaints"),
    "negative_recall": ("Given negative aspects: judged negative", "judging negative aspects"),
}


class Answers(NamedTuple):
    found: Reviews  # in the bare texts
    judged: dict[Example, str]  # the label of each marked aspect, when the model is given it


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
    old, new = _counts(marked, before), _counts(marked, after)
    judged = judge({name: difference(old[name], new[name]) for name in MEASURES if name in old})
    return {n: Change(Ratio.total(old[n]), Ratio.total(new[n]), judged[n]) for n in judged}


def outcome(found: Mapping[str, Change]) -> Outcome:
    verdicts = {change.judgement.verdict for change in found.values()}
    if Verdict.WORSE in verdicts:
        return Outcome.MIXED if Verdict.BETTER in verdicts else Outcome.WORSE
    if Verdict.BETTER in verdicts:
        loss = -found["complaints_found"].judgement.difference
        return Outcome.BETTER if loss <= DOUBTFUL_LOSS else Outcome.TOO_FEW
    return Outcome.NO_BETTER if found[MAIN].judgement.high < WORTHWHILE else Outcome.TOO_FEW


def marks_unnamed(marked: Reviews) -> bool:
    return any(opinion.start is None for opinion in all_opinions(marked))


def _counts(marked: Reviews, answers: Answers) -> dict[str, np.ndarray]:
    """Where the file marks no opinion without an aspect, such a find is neither right nor wrong."""
    found = answers.found
    if not marks_unnamed(marked):
        found = {text: [opinion for opinion in found[text] if opinion.aspect] for text in marked}

    def judged_right(reviews: list[list[Example]]) -> np.ndarray:
        right = [sum(answers.judged[e] == e.label for e in aspects) for aspects in reviews]
        return np.column_stack([right, list(map(len, reviews))])

    given = list(map(agreed_spans, marked.values()))
    negative = [[e for e in aspects if e.label == COMPLAINT] for aspects in given]
    return opinion_counts(marked, found) | {
        "accuracy": judged_right(given),
        "negative_recall": judged_right(negative),
    }
