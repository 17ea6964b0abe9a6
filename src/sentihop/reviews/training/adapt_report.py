"""The page, the metrics and the verdict that say whether adapting helped."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sentihop.display.wording import count, listed, number, signed
from sentihop.report.markdown import code, escape, table
from sentihop.reviews.training.before_after import (
    MAIN,
    MEASURES,
    Answers,
    Change,
    Outcome,
    changes,
    marks_unnamed,
    outcome,
)
from sentihop.reviews.training.user_reviews import UserReviews
from sentihop.scoring.significance import Verdict

SECTIONS = {"Complaints": list(MEASURES)[4:], "All labels": list(MEASURES)[:4]}
# `general` never reaches this F1 on labels that were made without it. It takes this many marked and
# found spans to tell.
TOO_CLOSE, FEWEST_SPANS = 85, 40
FAIR_TEST = (
    "For a fair verdict, label other reviews without seeing a model’s answers, and give them to "
    "`sentihop add` with --test."
)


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
        if self.favours_start and result is not Outcome.BETTER:
            unfair = f"These labels cannot show which model is better: {self._origin()}."
            return [unfair, f"On them, t{heading[1:]}", complaints, FAIR_TEST]
        advice = (
            f"Use {code(f'--model {self.adapted.as_posix()}')}."
            if result is Outcome.BETTER
            else f"Keep using {code(f'--model {self.start}')}, or label more reviews and run again."
        )
        bias = [f"That is despite the labels: {self._origin()}."] * self.favours_start
        return [heading, *bias, complaints, advice]

    def _origin(self) -> str:
        began = "began" if self.reviews.are_corrections else "seem to have begun"
        return f"they {began} as the old model’s answers, and each mistake left counts for it"

    def metrics(self) -> dict[str, object]:
        sides = {
            "before": {name: round(c.before.percent, 2) for name, c in self.changes.items()},
            "after": {name: round(c.after.percent, 2) for name, c in self.changes.items()},
        }
        head = {"verdict": outcome(self.changes).value, "test_reviews": len(self.before.found)}
        return {self.dataset: head | sides | {"favours_start": self.favours_start}}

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
