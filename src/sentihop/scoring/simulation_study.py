"""Print the tables of docs/study/significance.md: how often the test is wrong, and what it detects.

python -m sentihop.scoring.simulation_study [reports/outcomes.json]
"""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
from tabulate import tabulate

from sentihop.scoring.outcomes import load_outcomes
from sentihop.scoring.significance import ALPHA, Difference, Verdict, compare, judge
from sentihop.scoring.simulation import Population

TRIALS = 16_000  # for false alarms, which are rare; fewer serve for the rest
NOVELTY = 4.0  # see Population.draw
FAMILY = 12  # the rows that `hops` changes: six variants on two datasets
DROP = 4.0
POWER = 90
ASSUMED = {
    "restaurant": Population(1120, 606, accuracy=77.0, disagreement=9, seed_effect=0.5),
    "laptop": Population(638, 411, accuracy=67.0, disagreement=14, seed_effect=0.8),
}


def simulate(
    population: Population, runs: int, drop: float, novelty: float, trials: int
) -> list[Difference]:
    random = np.random.default_rng(0)
    return [compare(*population.draw(random, runs, drop, novelty)) for _ in range(trials)]


def false_alarms(nulls: list[Difference], rows: int) -> float:
    """The percentage of diffs of so many rows, none truly changed, that give any verdict."""
    # Holm's method finds something exactly when its first step does. Rows are independent here.
    chance = float(np.mean([null.p_value < ALPHA / rows for null in nulls]))
    return 100 * (1 - (1 - chance) ** rows)


def caught(drops: list[Difference], nulls: list[Difference], rows: int) -> float:
    """The percentage of drops that are called worse in a diff whose other rows are noise."""
    others = np.random.default_rng(0).integers(len(nulls), size=(len(drops), rows - 1))
    verdicts = [
        judge(dict(enumerate([drop, *(nulls[index] for index in indices)])))[0].verdict
        for drop, indices in zip(drops, others, strict=True)
    ]
    return 100 * verdicts.count(Verdict.WORSE) / len(verdicts)


def smallest_drop(population: Population, runs: int, rows: int, trials: int) -> float:
    """The true drop that is caught POWER times in a hundred, by bisection to a tenth of a point."""
    low, high = 0.0, 25.6
    while high - low > 0.15:
        middle = (low + high) / 2
        drops = simulate(population, runs, middle, NOVELTY, trials)
        hits = [drop.difference < 0 and drop.p_value < ALPHA / rows for drop in drops]
        low, high = (low, middle) if 100 * np.mean(hits) >= POWER else (middle, high)
    return high


def tables(populations: Mapping[str, Population], trials: int = TRIALS) -> Iterator[str]:
    alarms, powers = [], []
    for name, random_model in populations.items():
        fixed_model = replace(random_model, disagreement=0, seed_effect=0)
        for population, runs in ((random_model, 5), (random_model, 3), (fixed_model, 1)):
            case = [name, str(runs) if runs > 1 else "deterministic"]
            same = simulate(population, runs, 0, 0, trials)
            equal = simulate(population, runs, 0, NOVELTY, trials)
            drops = simulate(population, runs, DROP, NOVELTY, trials // 4)
            covered = 100 * np.mean([drop.low <= -DROP <= drop.high for drop in drops])
            rates = [false_alarms(nulls, rows) for nulls in (same, equal) for rows in (1, FAMILY)]
            alarms.append([*case, *rates, covered])
            found = [caught(drops, equal, rows) for rows in (1, FAMILY)]
            least = [smallest_drop(population, runs, rows, trials // 16) for rows in (1, FAMILY)]
            powers.append([*case, *found, *least])

    def columns(*titles: str) -> list[str]:
        return [f"{title}, {rows}" for title in titles for rows in ("1 row", f"{FAMILY} rows")]

    measures = ["dataset", "examples", "sentences", "accuracy", "disagreement", "seed effect"]
    for rows, header in (
        ([[name, *astuple(one)] for name, one in populations.items()], measures),
        (alarms, ["dataset", "seeds", *columns("same model", "equal model"), "interval covers"]),
        (powers, ["dataset", "seeds", *columns(f"{DROP:g} points caught", "smallest drop")]),
    ):
        yield tabulate(rows, header, "pipe", floatfmt=".1f")


def fitted(path: Path) -> dict[str, Population]:
    """A population for each dataset, from the real runs of its `memnet` row."""
    outcomes = load_outcomes(path.read_text("utf-8"), str(path))
    return {
        name: Population.fit(rows["memnet"]) for name, rows in outcomes.items() if "memnet" in rows
    }


if __name__ == "__main__":
    print(*tables(fitted(Path(sys.argv[1])) if sys.argv[1:] else ASSUMED), sep="\n\n")
