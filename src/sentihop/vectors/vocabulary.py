"""The vocabulary cache: a dataset's words, with their counts and clamped vectors."""

from collections import Counter

import numpy as np
import pyarrow as pa

from sentihop.core.records import VOCABULARY
from sentihop.vectors.table import VectorTable


def build_vocabulary(tokens: pa.Table, table: VectorTable) -> pa.Table:
    """Cover the words of every split. No model trains these vectors, so nothing leaks.

    A model that learns its embeddings numbers the words itself, from the training split only.
    """
    rows = list(zip(tokens["split"].to_pylist(), _words(tokens), strict=True))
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


def _words(tokens: pa.Table) -> list[list[str]]:
    """The words of each row, in a table of tokens or of annotations."""
    if "words" in tokens.column_names:
        return tokens["words"].to_pylist()
    return [[w for s in text for w in s["words"]] for text in tokens["sentences"].to_pylist()]
