"""What the scores come to: which of the papers' figures were reached, and which claims hold."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from statistics import fmean

from sentihop.core.records import HEADLINE
from sentihop.display.wording import count, extent, listed
from sentihop.report.markdown import Markdown, bold, escape, table_of
from sentihop.report.titles import CLAIMS, failures, title, variant_title, variants, with_interval
from sentihop.scoring.choice import Choice
from sentihop.scoring.scores import MARGIN, Claim, RowScores, Scores, Standing
from sentihop.scoring.significance import Verdict

NAMED_RIVALS = 3
NOTHING_USEFUL = "no variant is clearly better than always giving the commonest label."


class Reproduction:
    """The rows that have a published accuracy, and how near they come to it."""

    def __init__(self, scores: Scores) -> None:
        found = [row for row in scores.rows if row.published()]
        # Each figure counts once: a sweep stands in for the headline row, named by its variant.
        swept = {(row.dataset, row.variant) for row in found if row.study != HEADLINE}
        self.attempts = [row for row in found if (row.dataset, row.name) not in swept]
        self.missed = [row for row in self.attempts if _side(row) == "below"]

    @property
    def sentence(self) -> str:
        sides = Counter(map(_side, self.attempts))
        return (
            f"We tried to reproduce {count(len(self.attempts), 'published figure')}. Our accuracy "
            f"is near the paper’s (within {MARGIN:g} points) in {count(sides['near'], 'case')}, "
            f"below it in {sides['below']}, and above it in {sides['above']}."
        )

    @property
    def gain_from_test_picking(self) -> float:
        return fmean(row.mean("accuracy_test_picked") - row.accuracy for row in self.missed)

    @property
    def reached_by_test_picking(self) -> int:
        gaps = (row.mean("accuracy_test_picked") - row.published() for row in self.missed)
        return sum(gap >= -MARGIN for gap in gaps)

    def by_dataset(self, side: str) -> dict[str, str]:
        """For each dataset, the models that are on this side of the paper's figure."""
        phrases: dict[str, list[str]] = {}
        for (dataset, _), group in groupby(self.attempts, lambda row: (row.dataset, row.variant)):
            tried = list(group)
            if rows := [row for row in tried if _side(row) == side]:
                gaps = extent(row.gap for row in rows)
                phrases.setdefault(dataset, []).append(f"{_name(rows, len(tried))} ({gaps})")
        return {dataset: ", ".join(models) for dataset, models in phrases.items()}


def _side(row: RowScores) -> str:
    return "near" if abs(row.gap) <= MARGIN else "below" if row.gap < 0 else "above"


def _name(rows: list[RowScores], tried: int) -> str:
    if rows[0].study == HEADLINE:
        return title(rows[0])
    share = f"all {tried}" if len(rows) == tried > 1 else f"{len(rows)} of {tried}"
    settings = "hop counts" if rows[0].study == "hops" else "settings"
    return f"{variant_title(rows[0].variant)} at {share} {settings}"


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
        cell = Markdown(f"{standing(claim.standing)}: {escape('; '.join(_evidence(claim)))}")
        rows.setdefault(claim.name, {"Claim": CLAIMS[claim.name]})[f"On {claim.dataset}"] = cell
    return table_of(rows.values(), texts=len(claims) + 1)


def _evidence(claim: Claim) -> Iterator[str]:
    found = claim.comparisons
    if len(found) == 1:
        yield with_interval(found[0])
    elif found:
        clear = sum(comparison.verdict != Verdict.NOISE for comparison in found)
        differences = extent(comparison.difference for comparison in found)
        yield f"{differences}, {clear} of {len(found)} beyond noise"
    if claim.failed:
        yield f"runs of {listed(claim.failed)} learned nothing"
