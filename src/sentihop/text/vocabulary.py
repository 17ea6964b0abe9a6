"""The vocabulary cache: a dataset's words, with their counts and clamped vectors."""

from collections import Counter

import numpy as np
import pyarrow as pa

from sentihop.records import VOCABULARY
from sentihop.text.vectors import VectorTable


def build_vocabulary(tokens: pa.Table, table: VectorTable) -> pa.Table:
    """Cover the words of every split. No model trains these vectors, so nothing leaks.

    A model that learns embeddings gives its own ids, to the training split's words only.
    """
    rows, splits = tokens["words"].to_pylist(), tokens["split"].to_pylist()
    training = (row for row, split in zip(rows, splits, strict=True) if split == "train")
    counts = Counter(word for row in training for word in row)
    distinct = {word for row in rows for word in row}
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


def words_and_vectors(vocabulary: pa.Table) -> tuple[list[str], np.ndarray]:
    numbers = vocabulary["vector"].combine_chunks().flatten()
    # DLPack hands over the numbers without `to_numpy`'s import of pandas.
    vectors = np.from_dlpack(numbers).reshape(len(vocabulary), -1).copy()
    return vocabulary["word"].to_pylist(), vectors
