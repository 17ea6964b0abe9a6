"""A dataset as the models take it."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from sentihop.models.base.model import Inputs
from sentihop.text.sequences import Sequences
from sentihop.text.syntax import Parser
from sentihop.text.vocabulary import words_and_vectors


class Split(NamedTuple):
    inputs: Inputs
    targets: np.ndarray


@dataclass(frozen=True)
class Dataset:
    labels: list[str]  # in alphabetical order; a target is an index into them
    splits: dict[str, Split]

    @classmethod
    def from_tables(
        cls, tokens: pa.Table, vocabulary: pa.Table, parser: Parser | None = None
    ) -> Self:
        words, vectors = words_and_vectors(vocabulary)
        columns = tokens.select(["split", "label", "words", "aspect_start", "aspect_end"])
        split, label, rows, starts, ends = columns.to_pydict().values()
        inputs = Inputs(Sequences.from_words(rows, starts, ends, words), vectors)
        if parser:
            inputs = replace(inputs, heads=parser.heads(inputs.sequences))
        labels, targets = np.unique(label, return_inverse=True)
        rows_of = {name: np.flatnonzero(np.array(split) == name) for name in dict.fromkeys(split)}
        splits = {name: Split(inputs.take(rows), targets[rows]) for name, rows in rows_of.items()}
        return cls(labels.tolist(), splits)
