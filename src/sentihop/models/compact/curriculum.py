"""What the network reads in each epoch: the dataset, joined, reworded, and extra data."""

from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from sentihop.core.sequences import Sequences
from sentihop.models.base.model import Inputs, Split, TrainingData
from sentihop.models.compact import CompactSettings

OWN_ALONE = 0.2  # the last share of the epochs has no extra data
OWN, REWORDED, EXTRA = range(3)  # the sources; each further one of the extra data counts on


class Pool(NamedTuple):
    """All examples under one vocabulary, the dataset's own first."""

    inputs: Inputs
    targets: np.ndarray
    sources: np.ndarray

    @classmethod
    def of(cls, data: TrainingData, reworded: Split) -> Self:
        parts = [data.inputs, *(split.inputs for split in (reworded, *data.extra))]
        rows = [part.sequences.words_of(row) for part in parts for row in range(len(part))]
        vector_of = {
            word: vector
            for part in parts
            for word, vector in zip(part.sequences.words, part.vectors, strict=True)
        }
        starts = [start for part in parts for start in part.sequences.aspect_start]
        ends = [end for part in parts for end in part.sequences.aspect_end]
        sequences = Sequences.from_words(rows, starts, ends, list(vector_of))
        return cls(
            Inputs(sequences, np.stack(list(vector_of.values()))),
            np.concatenate(
                [data.targets, reworded.targets, *(split.targets for split in data.extra)]
            ),
            np.repeat(np.arange(len(parts)), list(map(len, parts))),
        )


def draw(
    pool: Pool, settings: CompactSettings, epoch: int, random: np.random.Generator
) -> tuple[Sequences, np.ndarray]:
    """An epoch's examples, and the row of the pool that each comes from."""
    own, reworded, extra = (
        np.flatnonzero(pool.sources.clip(max=EXTRA) == kind) for kind in (OWN, REWORDED, EXTRA)
    )
    is_late = epoch >= round((1 - OWN_ALONE) * settings.epochs)
    rows = np.concatenate(
        [
            own,
            random.permutation(reworded)[: round(settings.reworded * len(own))],
            random.permutation(extra)[: 0 if is_late else settings.extra_examples],
        ]
    )
    chosen = random.permutation(own)[: round(settings.joined * len(own))]
    others, is_before = random.choice(own, len(chosen)), random.random(len(chosen)) < 0.5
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
