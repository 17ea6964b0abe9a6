"""Phrases that mean the same, found in linear time and bounded memory."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

Embed = Callable[[Sequence[str]], np.ndarray]  # a unit vector for each phrase

# Cosine similarities: to the nearest seed, and on average to the phrases of a cluster.
NEAR_SEED, NEAR_CLUSTER = 0.6, 0.38
CHUNK, MOST_CLUSTERS = 2000, 2000  # phrases; and new clusters, after which a call makes no more


class Clusters:
    """Phrases come a chunk at a time, the commonest first, and only the clusters' means are kept.

    A phrase joins the cluster of a seed that is near it, or else a cluster of an earlier chunk.
    The rest of its chunk is clustered by average linkage.
    """

    def __init__(self, embed: Embed, seeds: Mapping[str, int]) -> None:
        """`seeds` gives the cluster of some phrases, numbered from 0."""
        self.embed, self.of = embed, dict(seeds)
        self._seeds, self._seed_clusters = embed(list(seeds)), np.array(list(seeds.values()))
        self._first = max(seeds.values()) + 1
        self._means = self._seeds[:0]

    def add(self, phrases: Iterable[str], barred: int | None = None) -> None:
        """No phrase joins the seeds' cluster `barred`. One without a cluster is not in `of`."""
        limit = len(self._means) + MOST_CLUSTERS
        new = [phrase for phrase in phrases if phrase not in self.of]
        for at in range(0, len(new), CHUNK):
            chunk = new[at : at + CHUNK]
            found = zip(chunk, self._place(self.embed(chunk), barred, limit).tolist(), strict=True)
            self.of |= {phrase: cluster for phrase, cluster in found if cluster >= 0}

    def _place(self, vectors: np.ndarray, barred: int | None, limit: int) -> np.ndarray:
        clusters = np.full(len(vectors), -1)
        if len(self._means):
            near = vectors @ self._means.T
            is_near = near.max(axis=1) >= NEAR_CLUSTER
            clusters[is_near] = self._first + near.argmax(axis=1)[is_near]
        near = vectors @ self._seeds.T * (self._seed_clusters != barred)
        is_near = near.max(axis=1) >= NEAR_SEED
        clusters[is_near] = self._seed_clusters[near.argmax(axis=1)[is_near]]
        if (is_left := clusters < 0).any() and len(self._means) < limit:
            left = vectors[is_left]
            linked = _linked(left)
            clusters[is_left] = self._first + len(self._means) + linked
            means = [left[linked == cluster].mean(axis=0) for cluster in range(linked.max() + 1)]
            self._means = np.vstack([self._means, means])
        return clusters


def _linked(vectors: np.ndarray) -> np.ndarray:
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    if len(vectors) == 1:
        return np.zeros(1, int)
    distances = squareform((1 - vectors @ vectors.T).clip(0), checks=False)
    return fcluster(linkage(distances, "average"), 1 - NEAR_CLUSTER, "distance") - 1
