"""The bootstrap over reviews, for a measure that is a ratio of two sums, such as an F1.

Such a measure is given as counts, [review, part or whole], so a resample is one matrix product.
"""

from math import inf

import numpy as np

from sentihop.core.spans import Ratio
from sentihop.scoring.significance import Difference

RESAMPLES = 1000
FEWEST_REVIEWS = 10  # that a measure counts. With fewer, the bootstrap is far too sure.


def interval(counts: np.ndarray) -> tuple[float, float]:
    """The 95% percentile interval, in percent."""
    low, high = np.percentile(_resampled(counts), [2.5, 97.5]).round(4).tolist()
    return low, high


def difference(old: np.ndarray, new: np.ndarray) -> Difference:
    """New minus old, paired by review. Like McNemar's test, it is corrected by one case."""
    before, after = Ratio.total(old), Ratio.total(new)
    estimate = after.percent - before.percent
    counted = int(min(np.count_nonzero(side[:, 1]) for side in (old, new)))
    if counted < FEWEST_REVIEWS:
        return Difference(estimate, inf, 1)
    error = float((_resampled(new) - _resampled(old)).std(ddof=1))
    return Difference(estimate, error, counted - 1, 100 / min(before.whole, after.whole))


def _resampled(counts: np.ndarray) -> np.ndarray:
    """The percentage in each resample. Every measure and model gets the same draws."""
    reviews = len(counts)
    times_drawn = np.random.default_rng(0).multinomial(reviews, [1 / reviews] * reviews, RESAMPLES)
    parts, wholes = (times_drawn @ counts).T
    return 100 * parts / wholes.clip(min=1)
