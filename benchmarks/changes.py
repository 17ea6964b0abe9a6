"""How often `analyze --by` raises a false alarm, and how often it finds a planted change."""

from typing import NamedTuple

import numpy as np

from benchmarks.results import record
from sentihop.reviews.findings.counts.changes import find_changes
from sentihop.reviews.findings.summary import Grouping

MONTHS, BRANCHES, THEMES, RUNS = 12, 5, 20, 200
GROUPINGS = [
    Grouping("date", [f"2025-{month + 1:02}" for month in range(MONTHS)], MONTHS),
    Grouping("branch", list("ABCDE"), 0),
]
USUAL = 0.05  # the share of reviews with the complaint that changes
# What changes -> in which months and branches, and to which share.
PLANTED = {
    "branch": (range(MONTHS), [1], 0.10),
    "month": ([6], range(BRANCHES), 0.15),
    "last_months": (range(8, MONTHS), range(BRANCHES), 0.10),
    "branch_last_months": (range(8, MONTHS), [1], 0.20),
}


class Alarms(NamedTuple):
    """As shares of the runs."""

    false: float  # any theme is named in which nothing was planted
    found: float  # the planted theme is named as higher, in a group that it was planted in


def alarms(reviews: int, planted: str | None, runs: int = RUNS, themes: int = THEMES) -> Alarms:
    """Complaints come together, as an angry review has several. Groups are dealt out at random."""
    rng, false, found = np.random.default_rng(0), 0, 0
    shares = np.append(USUAL, 0.15 / np.arange(1, themes))
    months, branches, raised = PLANTED[planted] if planted else ([], [], USUAL)
    for _ in range(runs):
        month = rng.integers(MONTHS, size=reviews)
        branch = rng.choice(BRANCHES, reviews, p=[0.35, 0.2, 0.2, 0.15, 0.1])
        chances = np.outer(rng.choice([0.5, 3], reviews, p=[0.8, 0.2]), shares)
        chances[np.isin(month, months) & np.isin(branch, branches), 0] *= raised / USUAL
        cells, complains = month * BRANCHES + branch, rng.random(chances.shape) < chances
        counts = {str(theme): _table(cells[complains[:, theme]]) for theme in range(themes)}
        changes, _ = find_changes(counts, _table(cells), GROUPINGS)
        false += any(change.theme != "0" or not planted for change in changes)
        found += any(
            change.theme == "0"
            and change.is_higher
            and {*change.groups} & {*(months, branches)[change.grouping]}
            and change.within in (None, *branches)
            for change in changes
        )
    return Alarms(false / runs, found / runs)


def _table(cells: np.ndarray) -> np.ndarray:
    return np.bincount(cells, minlength=MONTHS * BRANCHES).reshape(MONTHS, BRANCHES)


def main() -> None:
    rows: dict[str, dict[str, float]] = {name: {} for name in ("false_alarm", *PLANTED)}
    for reviews in (2000, 10_000):
        rows["false_alarm"][str(reviews)] = round(100 * alarms(reviews, None).false, 1)
        for planted in PLANTED:
            rows[planted][str(reviews)] = round(100 * alarms(reviews, planted).found, 1)
    record({"changes_found": rows}, "python -m benchmarks.changes")


if __name__ == "__main__":
    main()
