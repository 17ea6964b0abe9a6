"""A dataset as the models take it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np
import pyarrow as pa

from sentihop.models.base.model import Inputs, Split
from sentihop.models.base.tagging import Sentence
from sentihop.records import Example
from sentihop.text.sequences import Sequences
from sentihop.text.syntax import Parser
from sentihop.text.vocabulary import words_and_vectors

COLUMNS = ["split", "label", "words", "aspect_start", "aspect_end", "text", "start", "end"]


@dataclass(frozen=True)
class Dataset:
    labels: list[str]  # in alphabetical order; a target is an index into them
    splits: dict[str, Split]
    # More to learn from, as `Lesson` describes them:
    extra: Sequence[Split] = ()
    sentences: Sequence[Sentence] = ()

    @classmethod
    def from_tables(
        cls,
        tokens: pa.Table,
        vocabulary: pa.Table | None,
        parser: Parser | None = None,
        labels: list[str] | None = None,
    ) -> Self:
        """Without a vocabulary, the vectors are empty. `labels` defaults to those in `tokens`."""
        split, label, rows, starts, ends, *written = tokens.select(COLUMNS).to_pydict().values()
        if vocabulary is None:
            words = ["", *dict.fromkeys(chain.from_iterable(rows))]
            vectors = np.empty((len(words), 0), np.float32)
        else:
            words, vectors = words_and_vectors(vocabulary)
        sequences = Sequences.from_words(rows, starts, ends, words)
        inputs = Inputs(sequences, vectors, examples=list(map(Example, *written)))
        if parser:
            inputs = replace(inputs, heads=parser.heads(sequences))
        labels = labels or sorted(set(label))
        targets = np.searchsorted(labels, label)
        rows_of = {name: np.flatnonzero(np.array(split) == name) for name in dict.fromkeys(split)}
        splits = {name: Split(inputs.take(rows), targets[rows]) for name, rows in rows_of.items()}
        return cls(labels, splits)
