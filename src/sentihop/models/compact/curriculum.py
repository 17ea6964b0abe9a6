"""What the network reads in each epoch: the dataset, joined, reworded, and extra data."""

from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from sentihop.core.sequences import Sequences
from sentihop.models.base.model import Inputs, Split, TrainingData
from sentihop.models.compact import CompactSettings

WITHOUT_EXTRA = 0.2  # the last share of the epochs has no extra data
ORIGINAL, REWORDED, EXTRA = range(3)  # the sources; extra datasets count up from EXTRA


class Pool(NamedTuple):
    """All examples under one vocabulary, the dataset's own first."""

    inputs: Inputs
    targets: np.ndarray
    sources: np.ndarray

    @classmethod
    def of(cls, data: TrainingData, reworded: Split) -> Self:
        parts, targets = zip(Split(data.inputs, data.targets), reworded, *data.extra, strict=True)
        rows = [part.sequences.words_of(row) for part in parts for row in range(len(part))]
        vector_of = {
            word: vector
            for part in parts
            for word, vector in zip(part.sequences.words, part.vectors, strict=True)
        }
        starts = [start for part in parts for start in part.sequences.aspect_start]
        ends = [end for part in parts for end in part.sequences.aspect_end]
        sequences = Sequences.from_words(rows, starts, ends, list(vector_of))
        sources = np.repeat(np.arange(len(parts)), list(map(len, parts)))
        vectors = np.stack(list(vector_of.values()))
        return cls(Inputs(sequences, vectors), np.concatenate(targets), sources)


def draw(
    pool: Pool, settings: CompactSettings, epoch: int, random: np.random.Generator
) -> tuple[Sequences, np.ndarray]:
    """An epoch's examples, and the row of the pool that each comes from."""
    original, reworded, extra = (
        np.flatnonzero(pool.sources.clip(max=EXTRA) == kind) for kind in (ORIGINAL, REWORDED, EXTRA)
    )
    is_late = epoch >= round((1 - WITHOUT_EXTRA) * settings.epochs)
    rows = np.concatenate(
        [
            original,
            random.permutation(reworded)[: round(settings.reworded * len(original))],
            random.permutation(extra)[: 0 if is_late else settings.extra_examples],
        ]
    )
    chosen = random.permutation(original)[: round(settings.joined * len(original))]
    others, is_before = random.choice(original, len(chosen)), random.random(len(chosen)) < 0.5
    return joined(pool.inputs.sequences.take(rows), chosen, others, is_before), rows


def joined(
    sequences: Sequences, rows: np.ndarray, others: np.ndarray, is_before: np.ndarray
) -> Sequences:
    """Put the sentence of each of `others` before or after that of its row.

    With another opinion beside it, an aspect can no longer take the mood of the whole text.
    """
    pairs = np.where(is_before, [others, rows], [rows, others]).T
    starts, lengths = sequences.starts.copy(), sequences.lengths.copy()
    lengths[rows] += sequences.lengths[others]
    starts[rows] = len(sequences.ids) + np.cumsum(lengths[rows]) - lengths[rows]
    shift = np.zeros_like(lengths)
    shift[rows] = is_before * sequences.lengths[others]
    return replace(
        sequences,
        ids=np.concatenate([sequences.ids, *map(sequences.ids_of, pairs.ravel())]),
        starts=starts,
        lengths=lengths,
        aspect_start=sequences.aspect_start + shift,
        aspect_end=sequences.aspect_end + shift,
    )
