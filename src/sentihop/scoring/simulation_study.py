"""Measure how often the significance test is wrong, and what it detects, on simulated runs.

python -m sentihop.scoring.simulation_study [reports/outcomes.json]

It writes significance.md beside that file. docs/study/significance.md explains the tables.
"""

import sys
from collections.abc import Iterator
from dataclasses import astuple, fields, replace
from pathlib import Path

import numpy as np
from tabulate import tabulate

from sentihop.core.files import write_text
from sentihop.scoring.outcomes import AllOutcomes, load_outcomes
from sentihop.scoring.significance import ALPHA, Difference, Verdict, compare, judge
from sentihop.scoring.simulation import Population

TRIALS = 16_000  # for false alarms, which are rare; fewer serve for the rest
NOVELTY = 4.0  # see Population.draw
FAMILY = 12  # the rows that `hops` changes: six variants on two datasets
DROP = 4.0
POWER = 90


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


def page(outcomes: AllOutcomes, trials: int = TRIALS) -> str:
    models, alarms, powers = [], [], []
    for case, population, runs in _cases(outcomes):
        models.append([*case, *astuple(population)])
        same = simulate(population, runs, 0, 0, trials)
        equal = simulate(population, runs, 0, NOVELTY, trials)
        drops = simulate(population, runs, DROP, NOVELTY, trials // 4)
        covered = 100 * np.mean([drop.low <= -DROP <= drop.high for drop in drops])
        rates = [false_alarms(nulls, rows) for nulls in (same, equal) for rows in (1, FAMILY)]
        alarms.append([*case, *rates, covered])
        found = [caught(drops, equal, rows) for rows in (1, FAMILY)]
        smallest = [smallest_drop(population, runs, rows, trials // 16) for rows in (1, FAMILY)]
        powers.append([*case, *found, *smallest])

    def columns(*titles: str) -> list[str]:
        return [f"{title}, {rows}" for title in titles for rows in ("1 row", f"{FAMILY} rows")]

    parts = [
        "# The significance test on simulated runs",
        "`python -m sentihop.scoring.simulation_study` writes this page from outcomes.json, with "
        f"{trials:,} trials for each rate of false alarms. docs/study/significance.md explains it.",
    ]
    for title, rows, header in (
        ("Models", models, [field.name.replace("_", " ") for field in fields(Population)]),
        ("False alarms", alarms, [*columns("same model", "equal model"), "interval covers"]),
        ("What it detects", powers, columns(f"{DROP:g} points caught", "smallest drop")),
    ):
        table = tabulate(rows, ["dataset", "model", "seeds", *header], "pipe", floatfmt=".1f")
        parts += [f"## {title}", table]
    return "\n\n".join(parts) + "\n"


def _cases(outcomes: AllOutcomes) -> Iterator[tuple[list[str], Population, int]]:
    """Each with its row's first cells and its number of runs, on the datasets that have MemNet."""
    for dataset, rows in outcomes.items():
        fits = {n: Population.fit(r) for n, r in rows.items() if "/" not in n and len(r.seeds) > 1}
        if memnet := fits.get("memnet"):
            yield [dataset, "memnet", "5"], memnet, 5
            yield [dataset, "memnet", "3"], memnet, 3
            yield [dataset, "deterministic", "1"], replace(memnet, disagreement=0, seed_effect=0), 1
            if (noisiest := max(fits, key=lambda name: fits[name].disagreement)) != "memnet":
                yield [dataset, noisiest, "5"], fits[noisiest], 5


def main(file: str = "reports/outcomes.json") -> None:
    outcomes = load_outcomes(Path(file).read_text("utf-8"), file)
    write_text(target := Path(file).with_name("significance.md"), page(outcomes))
    print(f"Wrote {target}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
