"""Temperature scaling (Guo et al. 2017): it changes the probabilities, and never the label."""

import numpy as np

from sentihop.models.base.probabilities import mean_loss

# Steps of 3%. The bounds keep a tiny validation split that is all right from claiming certainty.
TEMPERATURES = np.geomspace(1 / 8, 32, 185)


def fit_temperature(logits: np.ndarray, targets: np.ndarray) -> float:
    """The divisor of the logits that gives the lowest loss on these examples."""
    return float(min(TEMPERATURES, key=lambda divisor: mean_loss(logits / divisor, targets)))
