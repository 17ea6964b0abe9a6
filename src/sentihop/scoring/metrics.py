"""The scores of one run, in percent."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import f1_score

CONFIDENCE_BINS = 10


def macro_f1(expected: ArrayLike, predicted: ArrayLike) -> float:
    """The mean F1 of the labels that are expected or predicted at least once."""
    return 100 * float(f1_score(expected, predicted, average="macro", zero_division=0))


def calibration_error(right: ArrayLike, confidence: ArrayLike) -> float:
    """The expected calibration error (Guo et al. 2017), over bins of equal width.

    It is the gap between accuracy and mean confidence in each bin, weighted by the bin's size.
    """
    confidence = np.asarray(confidence, dtype=float)
    bins = np.minimum((confidence * CONFIDENCE_BINS).astype(int), CONFIDENCE_BINS - 1)
    gaps = np.bincount(bins, weights=np.asarray(right) - confidence)
    return 100 * float(np.abs(gaps).sum()) / len(confidence)


def aspect_robustness(right: ArrayLike, groups: ArrayLike) -> float:
    """ARS (Xing et al. 2020): the share of groups of rewordings in which every row is right."""
    groups = np.asarray(groups)
    failed = np.unique(groups[~np.asarray(right)])
    return 100 * (1 - len(failed) / len(np.unique(groups)))
