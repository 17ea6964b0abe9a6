"""Simulated runs whose true accuracies are known, to test the significance test itself.

A run gets an example right when a normal variable is under a threshold. The variable is the sum
of the example's difficulty for all models, its difficulty for this model, and the run's luck on
it. A sentence's examples share part of each. A seed moves the threshold for all examples at once.
"""

from dataclasses import dataclass
from functools import cache
from math import sqrt
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import ndtri, owens_t

from sentihop.scoring.outcomes import Outcomes

SENTENCE_SHARE = 0.4  # of each term's variance, common to the examples of a sentence


@dataclass(frozen=True)
class Population:
    """A model on a kind of test set, in terms that can be measured. All figures are percentages."""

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

        def term(count: int, variance: float) -> NDArray[np.float64]:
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
