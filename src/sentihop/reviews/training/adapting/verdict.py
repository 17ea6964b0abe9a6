"""Whether adapting helped: a model before and after it, on the same reviews."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentihop.core.records import Example
from sentihop.core.spans import Ratio
from sentihop.display.wording import count, listed, number, signed
from sentihop.report.markdown import code, escape, table
from sentihop.reviews.model import COMPLAINT
from sentihop.reviews.model.scores import Reviews, agreed_spans, all_opinions, opinion_counts
from sentihop.reviews.training.adapting.user_reviews import UserReviews
from sentihop.reviews.training.bootstrap import difference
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
SECTIONS = {"Complaints": list(MEASURES)[4:], "All labels": list(MEASURES)[:4]}
# `general` never reaches this F1 on labels that were made without it. It takes this many marked and
# found spans to tell.
TOO_CLOSE, FEWEST_SPANS = 85, 40
FAIR_TEST = (
    "For a fair verdict, label other reviews without seeing a model’s answers, and give them to "
    "`sentihop add` with --test."
)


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


@dataclass(frozen=True)
class AdaptReport:
    dataset: str
    start: str  # each model as `--model` takes it
    adapted: Path
    reviews: UserReviews
    is_tuned: bool  # whether its thresholds were chosen on validation
    before: Answers
    after: Answers

    @cached_property
    def changes(self) -> dict[str, Change]:
        return changes(self.reviews.splits["test"], self.before, self.after)

    @cached_property
    def favours_start(self) -> bool:
        """Whether the test labels began as the model's own answers, by their file or F1."""
        agreement = self.changes.get("triplet_f1", self.changes[MAIN]).before
        is_too_close = agreement.whole >= FEWEST_SPANS and agreement.percent >= TOO_CLOSE
        return self.reviews.are_corrections or is_too_close

    def verdict(self) -> list[str]:
        """What happened, what became of the complaints, and what to do."""
        result, test = outcome(self.changes), count(len(self.before.found), "held-out review")
        heading = {
            Outcome.BETTER: "The adapted model is better at {better}.",
            Outcome.MIXED: "The adapted model is worse at {worse}, though better at {better}.",
            Outcome.WORSE: "The adapted model is worse at {worse}.",
            Outcome.NO_BETTER: f"The adapted model is no better on the {test}.",
            Outcome.TOO_FEW: f"The adapted model is not shown to be better: with {test}, there "
            "are too few to tell.",
        }[result].format(better=self._skills(Verdict.BETTER), worse=self._skills(Verdict.WORSE))
        before, after, _ = self.changes["complaints_found"]
        complaints = (
            f"It finds a complaint in {after.part} of the {count(after.whole, 'review')} with "
            f"one, against {before.part} before."
            if after.whole
            else "No held-out review has a complaint."
        )
        began = "began" if self.reviews.are_corrections else "seem to have begun"
        origin = f"they {began} as the old model’s answers, and each mistake left counts for it"
        if self.favours_start and result is not Outcome.BETTER:
            unfair = f"These labels cannot show which model is better: {origin}."
            return [unfair, f"On them, t{heading[1:]}", complaints, FAIR_TEST]
        advice = (
            f"Use {code(f'--model {self.adapted.as_posix()}')}."
            if result is Outcome.BETTER
            else f"Keep using {code(f'--model {self.start}')}, or label more reviews and run again."
        )
        bias = [f"That is despite the labels: {origin}."] if self.favours_start else []
        return [heading, *bias, complaints, advice]

    def metrics(self) -> dict[str, object]:
        metrics = {
            "verdict": outcome(self.changes).value,
            "test_reviews": len(self.before.found),
            "before": {name: round(c.before.percent, 2) for name, c in self.changes.items()},
            "after": {name: round(c.after.percent, 2) for name, c in self.changes.items()},
            "favours_start": self.favours_start,
        }
        return {self.dataset: metrics}

    def page(self) -> str:
        heading, *rest = self.verdict()
        parts = [f"# Adapting to {escape(self.dataset)}", " ".join([f"**{heading}**", *rest])]
        for title, names in SECTIONS.items():
            rows = [self._row(name) for name in names if name in self.changes]
            header = ["Measure", "Before", "After", "Change", "Interval", "Verdict"]
            parts += [f"## {title}", table(header, rows)]
        parts += ["## How it was measured", "\n".join(f"- {note}" for note in self._notes())]
        return "\n\n".join(parts) + "\n"

    def _skills(self, verdict: Verdict) -> str:
        names = [name for name in self.changes if self.changes[name].judgement.verdict == verdict]
        return listed(MEASURES[name][1] for name in names) if names else ""

    def _row(self, name: str) -> list[str]:
        (before, after, judged), title = self.changes[name], MEASURES[name][0]
        shown = [
            number(side.percent, 1) if name.endswith("_f1") else f"{side.part} of {side.whole}"
            for side in (before, after)
        ]
        interval = f"{signed(judged.low)} to {signed(judged.high)}"
        if judged.high - judged.low == 200 or not (before.whole and after.whole):
            return [title, *shown, "", "", Outcome.TOO_FEW]
        return [title, *shown, signed(judged.difference), interval, judged.verdict]

    def _notes(self) -> list[str]:
        train, validation, test = (self.reviews.splits[s] for s in ("train", "validation", "test"))
        old, new = (sum(map(len, side.found.values())) for side in (self.before, self.after))
        notes = [
            f"Before is {code(self.start)}, and after is {code(self.adapted.as_posix())}. Both "
            f"are scored on {count(len(test), 'test review')}, which adapting never saw.",
            f"It learned from {count(len(train), 'review')}, and its thresholds were chosen on "
            f"{len(validation):,} others."
            if self.is_tuned
            else f"It learned from {count(len(train) + len(validation), 'review')}, the training "
            "and validation splits together, and kept the thresholds of the model it started from.",
            "Changes are in percentage points. Intervals come from a paired bootstrap over the "
            "reviews, and are widened so that the chance of any false verdict is at most 5%. "
            "They are of this one run: another seed would give a slightly different model.",
            "A found aspect counts only if its characters are exactly the marked ones. For the "
            "rows that start with *Given*, the model is told the aspect, as in `sentihop predict`.",
            f"It finds {count(new, 'opinion')} in the test reviews, against {old:,} before.",
        ]
        if not marks_unnamed(test):
            notes.append("The test split has no opinion without an aspect, so none is scored.")
        if renamed := self.reviews.renamed:
            pairs = listed(f"{escape(old)} as {new}" for old, new in renamed.items())
            notes.append(f"Labels were read so: {pairs}.")
        left_out = self.reviews.left_out.items()
        return notes + [f"Left out {count(n, 'text')}: {reason}." for reason, n in left_out]
