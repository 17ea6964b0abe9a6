"""A full table of word vectors, mapped into memory, and the part that a dataset's words need."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from sentihop.core.records import VOCABULARY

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


def build_vocabulary(tokens: pa.Table, table: VectorTable) -> pa.Table:
    """Counts and vectors for the words of every split. No model trains them, so nothing leaks.

    A model that learns its embeddings numbers the words itself, from the training split only.
    """
    if "words" in tokens.column_names:
        texts = tokens["words"].to_pylist()
    else:  # a table of annotations
        texts = [[w for s in text for w in s["words"]] for text in tokens["sentences"].to_pylist()]
    rows = list(zip(tokens["split"].to_pylist(), texts, strict=True))
    counts = Counter(word for split, row in rows if split == "train" for word in row)
    distinct = {word for _, row in rows for word in row}
    words = ["", *sorted(distinct, key=lambda word: (-counts[word], word))]
    vectors, has_vector = table.lookup(words)
    offsets = np.arange(len(words) + 1, dtype=np.int32) * table.dimension
    columns = {
        "word": words,
        "id": np.arange(len(words)),
        "count": [counts[word] for word in words],
        "has_vector": has_vector,
        "vector": pa.ListArray.from_arrays(offsets, vectors.ravel()),
    }
    return pa.table(columns, schema=VOCABULARY)
