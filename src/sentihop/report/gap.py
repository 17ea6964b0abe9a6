"""The account of MemNet's gap to its paper: each step's gain, and what stays unexplained."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sentihop.display.wording import count, number, signed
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


class Gap(NamedTuple):
    """The steps of the gap study on one dataset."""

    dataset: str
    steps: list[Step]

    @property
    def title(self) -> str:
        return self.dataset + (STALE if self.steps[0].row.stale else "")

    @property
    def hops(self) -> int:
        return self.steps[0].row.hops or 0

    @property
    def published(self) -> float | None:
        return papers.figure("accuracy", dataset=self.dataset, variant="memnet", hops=self.hops)

    @property
    def at_our_hops(self) -> list[Step]:
        """The steps that keep the number of hops, and so compare with the paper's figure for it."""
        return [step for step in self.steps if step.row.variant != OTHER_HOPS]

    @property
    def diverged(self) -> list[str]:
        """The steps in which some run ended early."""
        lengths = {s.kind.title: length for s in self.steps if (length := s.row.mean("epoch"))}
        return [title for title, length in lengths.items() if length < max(lengths.values())]

    def _total(self, uses_test: bool) -> str:
        """What these steps do together, as in `gains 3.7 points`."""
        steps = [step for step in self.at_our_hops if step.kind.uses_test == uses_test]
        points = sum(step.gain.difference for step in steps if step.gain)
        failed = failures(*(step.row for step in steps))
        return f"{'loses' if points < 0 else 'gains'} {abs(points):.1f} points{failed}"

    @property
    def summary(self) -> str:
        ours, paper = self.steps[0].row.accuracy, self.published
        start = f"On {self.title}, our MemNet with {count(self.hops, 'hop')} gets {ours:.1f}%"
        changes = (
            f"With the epoch and the seed picked on the test set, it {self._total(True)}. With our "
            f"other guesses at the paper’s protocol, it {self._total(False)}."
        )
        if paper is None:
            return f"{start}. {changes}"
        left = paper - self.at_our_hops[-1].row.accuracy
        end = f"That leaves {left:.1f} points unexplained."
        if left <= 0:
            end = f"That takes it {-left:.1f} points past the paper."
        return f"{start}, and the paper reports {paper:.2f}%. {changes} {end}"


def gaps_of(results: OptionalResults) -> Iterator[Gap]:
    for name in results.changed:
        rows = results.scores.rows_of(name, GAP)
        outcomes = [results.outcomes[name][row.name] for row in rows]
        gains = [None, *(compare(*pair) for pair in pairwise(outcomes))]
        yield Gap(name, list(map(Step, rows, gains)))


def as_table(gap: Gap) -> Markdown:
    records: list[dict[str, object]] = [
        {
            "Step": STEPS[row.variant].title + failures(row),
            "Uses the test set": "yes" if STEPS[row.variant].uses_test else "no",
            "Hops": row.hops,
            "Runs": row.seeds,
            "Accuracy": number(row.accuracy),
            "95% interval": f"{row.low:.1f} to {row.high:.1f}",
            "Gain": signed(gain.difference) if gain else "",
            "Paired interval": f"{signed(gain.low)} to {signed(gain.high)}" if gain else "",
        }
        for row, gain in gap.steps
    ]
    if target := gap.published:
        records.append({"Step": "the paper’s figure", "Hops": gap.hops, "Accuracy": number(target)})
    memnet = {"dataset": gap.dataset, "variant": "memnet"}
    best = gap.steps[-1].row.variant == OTHER_HOPS and papers.best_accuracy(**memnet)
    return table_of(records, 2, [f"The paper’s best hop count gets {best:.2f}."] if best else [])


def as_csv(gaps: list[Gap]) -> str:
    records = (
        dict(row)
        | {"step": row.variant, "uses_test": STEPS[row.variant].uses_test}
        | {"gain": gain and gain.difference}
        | {"gain_low": gain and gain.low, "gain_high": gain and gain.high}
        for gap in gaps
        for row, gain in gap.steps
    )
    return csv_text(COLUMNS, records)
