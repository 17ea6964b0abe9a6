"""The account of MemNet's gap to its paper: each step's gain, and what stays unexplained."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sentihop.display.wording import count, listed, number, signed
from sentihop.report.markdown import Markdown, table_of
from sentihop.report.optional import GAP, OptionalResults
from sentihop.report.titles import STALE, failures
from sentihop.scoring import papers
from sentihop.scoring.exports import csv_text
from sentihop.scoring.scores import RowScores
from sentihop.scoring.significance import Difference, compare


class Kind(NamedTuple):
    title: str
    uses_test: bool = False


STEPS = {  # by the names that `sentihop.studies.gap` gives them
    "ours": Kind("our protocol"),
    "last_epoch": Kind("no early stopping"),
    "all_training_data": Kind("all training data"),
    "tokenizing": Kind("Treebank tokens"),
    "unknown_words": Kind("unknown words dropped"),
    "glove_42b": Kind("GloVe 42B"),
    "optimiser": Kind("the paper’s optimiser"),
    "epoch_on_test": Kind("the epoch picked on test", uses_test=True),
    "seed_on_test": Kind("the best seed on test", uses_test=True),
    "hops_on_test": Kind("the best hop count on test", uses_test=True),
}
OTHER_HOPS = "hops_on_test"
COLUMNS = ["dataset", "step", "accuracy", "low", "high", "uses_test"]
COLUMNS += ["gain", "gain_low", "gain_high", "hops", "seeds", "stale"]


class Step(NamedTuple):
    row: RowScores
    gain: Difference | None  # over the step before, paired by example

    @property
    def kind(self) -> Kind:
        return STEPS[self.row.variant]


@dataclass(frozen=True)
class Gap:
    """On one dataset."""

    dataset: str
    steps: list[Step]
    stale: bool

    @property
    def title(self) -> str:
        return self.dataset + STALE * self.stale

    @property
    def hops(self) -> int:
        return self.steps[0].row.hops or 0

    @property
    def published(self) -> float | None:
        return papers.accuracy(self.dataset, "memnet", self.hops)

    @property
    def at_our_hops(self) -> list[Step]:
        """Those that the paper's figure for this number of hops can be set against."""
        return [step for step in self.steps if step.row.variant != OTHER_HOPS]

    @property
    def diverged(self) -> list[str]:
        """The steps in which some run ended early."""
        lengths = {s.kind.title: length for s in self.steps if (length := s.row.mean("epoch"))}
        return [title for title, length in lengths.items() if length < max(lengths.values())]

    def total(self, uses_test: bool) -> float:
        chosen = (s.gain for s in self.at_our_hops if s.kind.uses_test == uses_test)
        return sum(gain.difference for gain in chosen if gain)

    @property
    def sentence(self) -> str:
        first, target = self.steps[0].row, self.published
        start = f"On {self.title}, MemNet with {count(self.hops, 'hop')} gets {first.accuracy:.1f}"
        gains = {
            uses_test: listed(
                f"{step.kind.title} {signed(step.gain.difference)}{failures([step.row])}"
                for step in self.at_our_hops
                if step.gain and step.kind.uses_test == uses_test
            )
            for uses_test in (False, True)
        }
        account = (
            f"Steps that need no test set give {signed(self.total(False))} ({gains[False]}), and "
            f"picking on the test set gives {signed(self.total(True))} ({gains[True]})"
        )
        if target is None:
            return f"{start}. {account}.{self._other_hops}"
        left = target - self.at_our_hops[-1].row.accuracy
        end = f"{left:.1f} points stay unexplained"
        if left <= 0:
            end = f"that is {-left:.1f} points past the paper’s, so none stay unexplained"
        return f"{start}, and the paper has {target:.2f}. {account}: {end}.{self._other_hops}"

    @property
    def _other_hops(self) -> str:
        row, gain = self.steps[-1]
        if row.variant != OTHER_HOPS or gain is None:
            return ""
        best = papers.best_memnet(self.dataset)
        against = f", against the paper’s best of {best:.2f}" if best else ""
        added = f"{signed(gain.difference)}, for {row.accuracy:.1f}"
        return f" The best hop count on test adds {added}{against}."


def gaps_of(optionals: list[OptionalResults], datasets: list[str]) -> list[Gap]:
    found = []
    for results in (each for each in optionals if each.name == GAP):
        for name in (name for name in datasets if name in results.changed):
            rows = results.scores.rows_of(name, GAP)
            outcomes = [results.outcomes[name][row.name] for row in rows]
            gains = [None, *(compare(*pair) for pair in pairwise(outcomes))]
            found.append(Gap(name, list(map(Step, rows, gains)), bool(results.changed[name])))
    return found


def as_table(gap: Gap) -> Markdown:
    records: list[dict[str, object]] = [
        {
            "Step": step.kind.title + failures([row]),
            "Uses the test set": "yes" if step.kind.uses_test else "no",
            "Hops": row.hops,
            "Runs": row.seeds,
            "Accuracy": number(row.accuracy),
            "95% interval": f"{row.low:.1f} to {row.high:.1f}",
            "Gain": signed(gain.difference) if gain else "",
            "Paired interval": f"{signed(gain.low)} to {signed(gain.high)}" if gain else "",
        }
        for step in gap.steps
        for row, gain in [step]
    ]
    if target := gap.published:
        records.append({"Step": "the paper’s figure", "Hops": gap.hops, "Accuracy": number(target)})
    return table_of(records, texts=2)


def as_csv(gaps: list[Gap]) -> str:
    records = (
        dict(step.row)
        | {"step": step.row.variant, "uses_test": step.kind.uses_test, "stale": gap.stale}
        | {"gain": gain and gain.difference}
        | {"gain_low": gain and gain.low, "gain_high": gain and gain.high}
        for gap in gaps
        for step in gap.steps
        for gain in [step.gain]
    )
    return csv_text(COLUMNS, records)
