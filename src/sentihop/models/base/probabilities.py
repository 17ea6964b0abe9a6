"""From logits to probabilities and the cross-entropy."""

import numpy as np


def log_probabilities(logits: np.ndarray) -> np.ndarray:
    """scipy.special has this too, but importing it would double a MemNet stage's start."""
    shifted = logits - logits.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def mean_loss(logits: np.ndarray, targets: np.ndarray) -> float:
    return -float(log_probabilities(logits)[np.arange(len(targets)), targets].mean())
