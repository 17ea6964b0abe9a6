"""The location models of section 3.4, for the folded network.

Models 1 and 2 scale a memory by one number, which passes through the fold. Models 3 and 4 learn a
vector for each distance, which is applied to the word's vector before it is folded.
"""

import numpy as np
from numpy.typing import DTypeLike

from sentihop.models.base.batch import Batch
from sentihop.models.base.model import Weights
from sentihop.models.memnet import Location


def memory_scales(
    location: Location, batch: Batch, hops: int, dimension: int, dtype: DTypeLike
) -> np.ndarray:
    """[hop, example, word]: equation 5 for model 1, equation 6 for model 2, else ones."""
    if location not in ("model1", "model2"):
        return np.ones((hops, 1, 1), dtype)
    share = (batch.distance / batch.lengths[:, None]).astype(dtype)
    if location == "model2":
        return np.broadcast_to(1 - share, (hops, *share.shape))
    hop = np.arange(1, hops + 1, dtype=dtype)[:, None, None]
    return (1 - share) - (hop / dimension) * (1 - 2 * share)


def location_vectors(location: Location, weights: Weights) -> np.ndarray:
    """[distance, dimension]: what model 3 adds to a word, or model 4 multiplies it by.

    Row 0 serves the aspect's own words, which are not memories, and leaves them as they are.
    """
    learned = weights["location.weight"]
    vectors = 0.5 + 0.5 * np.tanh(learned / 2) if location == "model4" else learned
    neutral = np.full_like(vectors[:1], location != "model3")
    return np.concatenate([neutral, vectors])
