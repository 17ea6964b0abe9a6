"""From logits to probabilities, their cross-entropy, and their calibration."""

import numpy as np


def log_probabilities(logits: np.ndarray) -> np.ndarray:
    """scipy.special has this too, but importing it would double a MemNet stage's start."""
    shifted = logits - logits.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def mean_loss(logits: np.ndarray, targets: np.ndarray) -> float:
    return -float(log_probabilities(logits)[np.arange(len(targets)), targets].mean())


# Steps of 3%. The bounds keep a tiny validation split that is all right from claiming certainty.
TEMPERATURES = np.geomspace(1 / 8, 32, 185)


def fit_temperature(logits: np.ndarray, targets: np.ndarray) -> float:
    """The logits' divisor with the lowest loss here (Guo et al. 2017). It changes no label."""
    return float(min(TEMPERATURES, key=lambda divisor: mean_loss(logits / divisor, targets)))
