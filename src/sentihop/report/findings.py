"""What the scores come to: which of the papers' figures were reached, and which claims hold."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from sentihop.core.records import HEADLINE
from sentihop.display.wording import count, extent, listed, signed
from sentihop.report.markdown import Markdown, bold, escape, table_of
from sentihop.report.titles import CLAIMS, failures, title, variant_title, variants
from sentihop.scoring import papers
from sentihop.scoring.choice import Choice
from sentihop.scoring.scores import (
    MARGIN,
    Claim,
    Counts,
    DatasetSummary,
    RowScores,
    Scores,
    Standing,
)
from sentihop.scoring.significance import Verdict

NAMED_RIVALS = 3
NOTHING_USEFUL = "no variant is clearly better than always giving the commonest label."


def is_studied(dataset: DatasetSummary) -> bool:
    """Whether the papers' tables apply. Any other dataset gets a section of its own."""
    return dataset.sample or dataset.name in papers.DATASETS


def published(row: RowScores) -> float | None:
    """The accuracy that a paper gives for this row."""
    if row.variant == "cnn":
        return papers.cnn(row.dataset, row.batch_size, row.dropout).get("accuracy")
    return papers.accuracy(row.dataset, row.variant, row.hops)


def table_1_counts(dataset: DatasetSummary) -> Counts:
    """The paper has no validation split: its training set is our train and validation."""
    train, validation = dataset.counts["train"], dataset.counts["validation"]
    whole = {label: train[label] + validation[label] for label in dataset.labels}
    return {"train": whole, "test": dataset.counts["test"]}


@dataclass(frozen=True)
class Attempt:
    """A row, and the published accuracy that it tries to reach."""

    row: RowScores
    target: float

    @property
    def gap(self) -> float:
        return self.row.accuracy - self.target

    @property
    def side(self) -> str:
        return "near" if abs(self.gap) <= MARGIN else "below" if self.gap < 0 else "above"


@dataclass(frozen=True)
class Reproduction:
    attempts: list[Attempt]

    @classmethod
    def of(cls, scores: Scores) -> "Reproduction":
        """Count each published figure once: a variant's sweep stands in for its headline row."""
        found = [Attempt(row, target) for row in scores.rows if (target := published(row))]
        swept = {(a.row.dataset, a.row.variant) for a in found if a.row.study != HEADLINE}
        # Only a headline row has its variant's name.
        return cls([a for a in found if (a.row.dataset, a.row.name) not in swept])

    @property
    def missed(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.side == "below"]

    @property
    def sentence(self) -> str:
        sides = Counter(attempt.side for attempt in self.attempts)
        return (
            f"We tried to reproduce {count(len(self.attempts), 'published figure')}. Our accuracy "
            f"is near the paper’s (within {MARGIN:g} points) in {count(sides['near'], 'case')}, "
            f"below it in {sides['below']}, and above it in {sides['above']}."
        )

    @property
    def gain_from_test_picking(self) -> float:
        return fmean(a.row.mean("accuracy_test_picked") - a.row.accuracy for a in self.missed)

    @property
    def reached_by_test_picking(self) -> int:
        return sum(a.row.mean("accuracy_test_picked") - a.target >= -MARGIN for a in self.missed)

    def by_dataset(self, side: str) -> dict[str, str]:
        """For each dataset, the models that are on this side of the paper's figure."""
        phrases: dict[str, list[str]] = {}
        for (dataset, _), group in groupby(self.attempts, lambda a: (a.row.dataset, a.row.variant)):
            tried = list(group)
            if chosen := [attempt for attempt in tried if attempt.side == side]:
                gaps = extent(attempt.gap for attempt in chosen)
                phrases.setdefault(dataset, []).append(f"{_name(chosen, len(tried))} ({gaps})")
        return {dataset: ", ".join(models) for dataset, models in phrases.items()}


def _name(attempts: list[Attempt], tried: int) -> str:
    row = attempts[0].row
    if row.study == HEADLINE:
        return title(row)
    share = f"all {tried}" if len(attempts) == tried > 1 else f"{len(attempts)} of {tried}"
    settings = "hop counts" if row.study == "hops" else "settings"
    return f"{variant_title(row.variant)} at {share} {settings}"


def everyday_choice(rows: list[RowScores]) -> Choice:
    """Among the variants that are cheap enough to be on by default, if the rows have any."""
    large = {name for name, (family, _) in variants().items() if family.is_large}
    return Choice([row for row in rows if row.variant not in large] or rows)


def recommendation(scores: Scores, dataset: str) -> str | None:
    """The best of the cheap variants, and any large one that is better still."""
    if (ranking := scores.ranking(dataset)) is None:
        return None
    rows = Choice(scores.rows_of(dataset)).ranked
    everyday = everyday_choice(scores.rows_of(dataset))
    large = [row for row in rows if row not in everyday.ranked]
    pick = everyday.ranked[0]
    overall = Choice([pick, *large])  # a large variant may lack cross-validation
    best = overall.ranked[0]
    if not everyday.useful and (best is pick or best not in Choice(rows).useful):
        return NOTHING_USEFUL
    advice = f"pick {pick.name} for everyday work: {everyday.score(pick):.1f}% {everyday.where}"
    if best is not pick:
        better = f"{best.name} gets {overall.score(best):.1f}%"
        if overall.split != everyday.split:
            better += f" {overall.where}, against {overall.score(pick):.1f}%"
        return f"{advice}. Where a long wait is worth it, {better}."
    if pick.failed_runs:
        return f"{advice} is the best, but its training is unreliable{failures(pick)}."
    ties = [c.old for c in ranking.comparisons if c.new == pick.name and c.verdict == Verdict.NOISE]
    if not ties:
        return f"{advice} is the best."
    rivals = listed(ties) if len(ties) <= NAMED_RIVALS else count(len(ties), "other variant")
    return f"{advice} is the best, though the test set cannot tell it from {rivals}."


def claims_table(claims: list[Claim]) -> Markdown:
    """A row a claim and a column a dataset."""
    rows: dict[str, dict[str, object]] = {}
    for claim in sorted(claims, key=lambda claim: list(CLAIMS).index(claim.name)):
        standing = escape if claim.standing in (Standing.NOT_SHOWN, Standing.NO_VERDICT) else bold
        cell = Markdown(f"{standing(claim.standing)}: {escape(_evidence(claim))}")
        rows.setdefault(claim.name, {"Claim": CLAIMS[claim.name]})[f"On {claim.dataset}"] = cell
    return table_of(rows.values(), texts=len(claims) + 1)


def _evidence(claim: Claim) -> str:
    parts = [_differences(claim)] if claim.comparisons else []
    if claim.failed:
        parts.append(f"runs of {listed(claim.failed)} learned nothing")
    return "; ".join(parts)


def _differences(claim: Claim) -> str:
    first, *others = claim.comparisons
    if not others:
        return f"{signed(first.difference)} ({signed(first.low)} to {signed(first.high)})"
    clear = sum(comparison.verdict != Verdict.NOISE for comparison in claim.comparisons)
    differences = extent(comparison.difference for comparison in claim.comparisons)
    return f"{differences}, {clear} of {len(claim.comparisons)} beyond noise"
