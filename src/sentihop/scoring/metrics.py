"""The scores of one run, in percent."""

import numpy as np
from numpy.typing import ArrayLike

CONFIDENCE_BINS = 10


def confusion_matrix(expected: ArrayLike, predicted: ArrayLike, labels: int) -> np.ndarray:
    """[expected, predicted]: how often. A label is its index."""
    cells = np.asarray(expected) * labels + np.asarray(predicted)
    return np.bincount(cells, minlength=labels**2).reshape(labels, labels)


def macro_f1(confusion: np.ndarray) -> float:
    """The mean F1 of the labels that are expected or predicted at least once.

    A further column holds the examples without an answer. They lower recall, but are no label.
    """
    right, both = confusion.diagonal(), confusion.sum(0)[: len(confusion)] + confusion.sum(1)
    return 100 * float(np.mean(2 * right[both > 0] / both[both > 0]))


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
