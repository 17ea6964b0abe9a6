"""Measure how often the significance test is wrong, and what it detects, on simulated runs.

python -m sentihop.scoring.simulation_study [reports/outcomes.json]

It prints its tables, and writes them to significance.md beside that file.
docs/study/significance.md explains them.
"""

import sys
from collections.abc import Iterator
from dataclasses import astuple, dataclass, fields, replace
from functools import cache
from math import sqrt
from pathlib import Path
from typing import Self

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtri, owens_t
from tabulate import tabulate

from sentihop.core.files import write_text
from sentihop.scoring.outcomes import AllOutcomes, Outcomes, load_outcomes
from sentihop.scoring.significance import ALPHA, Difference, Verdict, compare, judge

TRIALS = 16_000  # for false alarms, which are rare; fewer serve for the rest
NOVELTY = 4.0  # see Population.draw
FAMILY = 12  # the rows that `hops` changes: six variants on two datasets
DROP = 4.0
POWER = 90
SENTENCE_SHARE = 0.4  # of each term's variance, common to the examples of a sentence


@dataclass(frozen=True)
class Population:
    """A model on a kind of test set, in terms that can be measured. All figures are percentages.

    A run gets an example right when a normal variable is under a threshold. The variable is the
    sum of the example's difficulty for all models, its difficulty for this model, and the run's
    luck on it. A sentence's examples share part of each. A seed moves every example's threshold.
    """

    examples: int
    sentences: int
    accuracy: float
    disagreement: float  # examples that just one of two runs gets right; 0 if deterministic
    seed_effect: float  # standard deviation over seeds of the accuracy on an endless test set

    @classmethod
    def fit(cls, row: Outcomes) -> Self:
        """Match the moments of two or more real runs."""
        examples = len(row.sentences)
        luck = float(row.correct.var(axis=0, ddof=1).mean())
        spread = float(row.correct.mean(axis=1).var(ddof=1))
        seed_effect = 100 * sqrt(max(spread - luck / examples, 0))
        return cls(examples, len(set(row.sentences)), row.accuracy, 200 * luck, seed_effect)

    def draw(
        self, random: np.random.Generator, runs: int, drop: float = 0, novelty: float = 0
    ) -> tuple[Outcomes, Outcomes]:
        """Draw a test set, and the runs on it of an old and a new model.

        The new model is truly `drop` points worse. Even without a drop, an old and a new run
        disagree on `novelty` percent more of the examples than two runs of one model do.
        """
        extra = random.integers(self.sentences, size=self.examples - self.sentences)
        sentences = np.sort(np.concatenate([np.arange(self.sentences), extra]))

        def term(count: int, variance: float) -> np.ndarray:
            common = random.standard_normal((count, self.sentences))[:, sentences]
            single = random.standard_normal((count, self.examples))
            mixed = sqrt(SENTENCE_SHARE) * common + sqrt(1 - SENTENCE_SHARE) * single
            return sqrt(variance) * mixed

        within = _correlation(self.accuracy, self.disagreement)
        between = _correlation(self.accuracy, self.disagreement + novelty)
        difficulty = term(1, between)

        def model(accuracy: float) -> Outcomes:
            truly = random.normal(accuracy, self.seed_effect, size=(runs, 1)).clip(0, 100)
            latent = difficulty + term(1, within - between) + term(runs, 1 - within)
            return Outcomes(latent < ndtri(truly / 100), tuple(range(runs)), sentences, "simulated")

        return model(self.accuracy), model(self.accuracy - drop)


@cache
def _correlation(accuracy: float, disagreement: float) -> float:
    """The correlation at which two normal variables are that often on opposite sides."""
    threshold = ndtri(accuracy / 100)

    def excess(correlation: float) -> float:
        slope = sqrt((1 - correlation) / (1 + correlation))
        return 400 * float(owens_t(threshold, slope)) - disagreement

    return float(brentq(excess, 0, 1)) if excess(0) > 0 else 0.0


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
    tables = page(load_outcomes(Path(file).read_text("utf-8"), file))
    write_text(target := Path(file).with_name("significance.md"), tables)
    print(f"{tables}\nWrote {target}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
