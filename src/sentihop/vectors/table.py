"""A full table of word vectors, on disk and mapped into memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

PARTS = ("keys", "rows", "vectors")


def unknown_vector(dimension: int) -> np.ndarray:
    """The one vector of every word that the table lacks: small, and the same in every run."""
    # RandomState, unlike default_rng, promises the same numbers in every version of NumPy.
    return np.random.RandomState(0).uniform(-0.1, 0.1, dimension).astype(np.float32)


def word_keys(words: Sequence[str]) -> np.ndarray:
    from spacy.strings import get_string_id

    return np.array([get_string_id(word) for word in words], dtype=np.uint64)


@dataclass(frozen=True, eq=False)
class VectorTable:
    """The word with spaCy's hash `keys[i]` has the vector `vectors[rows[i]]`. Keys are sorted."""

    keys: np.ndarray
    rows: np.ndarray
    vectors: np.ndarray

    @classmethod
    def from_keys(cls, keys: np.ndarray, rows: np.ndarray, vectors: np.ndarray) -> Self:
        """Of the rows that share a key, the first is kept."""
        keys, first = np.unique(keys, return_index=True)
        return cls(keys, rows[first].astype(np.int32), vectors)

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(*(np.load(folder / f"{part}.npy", mmap_mode="r") for part in PARTS))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for part in PARTS:
            np.save(folder / f"{part}.npy", getattr(self, part))

    @property
    def dimension(self) -> int:
        return int(self.vectors.shape[1])

    def lookup(
        self, words: Sequence[str], unknown: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each word's vector, and whether the table has it. Padding, the empty word, is zero."""
        keys = word_keys(words)
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        found = np.asarray(self.keys[at] == keys)
        vectors = np.array(self.vectors[self.rows[at]], dtype=np.float32)
        vectors[~found] = unknown_vector(self.dimension) if unknown is None else unknown
        vectors[keys == 0] = 0
        return vectors, found
