"""What the network reads in each epoch: the dataset, joined, reworded, and extra data."""

from dataclasses import replace
from random import Random
from typing import NamedTuple, Self

import numpy as np

from sentihop.core.sequences import Sequences
from sentihop.models.base.model import Inputs, Split, TrainingData
from sentihop.models.compact import CompactSettings
from sentihop.models.english.opinions import Aspect, Text
from sentihop.models.english.rewording import Reworder

WITHOUT_EXTRA = 0.2  # the last share of the epochs has no extra data
ORIGINAL, REWORDED, EXTRA = range(3)  # the sources; extra datasets count up from EXTRA
ROUNDS = 6  # each text is reworded this often, so that few rewordings are read twice
Example = tuple[list[str], Aspect]


class Pool(NamedTuple):
    """All examples under one vocabulary, the dataset's own first."""

    inputs: Inputs
    targets: np.ndarray
    sources: np.ndarray

    @classmethod
    def of(cls, data: TrainingData, reworded: Split) -> Self:
        parts = [Split(data.inputs, data.targets), reworded, *data.extra]
        vector_of: dict[str, np.ndarray] = {}
        for inputs, _ in parts:
            vector_of.update(zip(inputs.sequences.words, inputs.vectors, strict=True))
        examples = [example for part in parts for example in examples_of(*part)]
        whole = as_split(examples, list(vector_of), np.stack(list(vector_of.values())))
        return cls(*whole, np.repeat(np.arange(len(parts)), [len(part.targets) for part in parts]))


def draw(
    pool: Pool, settings: CompactSettings, epoch: int, random: np.random.Generator
) -> tuple[Sequences, np.ndarray]:
    """An epoch's examples, and the row of the pool that each comes from."""
    original, reworded, extra = (
        np.flatnonzero(pool.sources.clip(max=EXTRA) == kind) for kind in (ORIGINAL, REWORDED, EXTRA)
    )
    is_late = epoch >= round((1 - WITHOUT_EXTRA) * settings.epochs)
    reworded = random.permutation(reworded)[: round(settings.reworded * len(original))]
    extra = random.permutation(extra)[: 0 if is_late else settings.extra_examples]
    rows = np.concatenate([original, reworded, extra])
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


def rewordings(data: TrainingData) -> list[Example]:
    """Reworded examples of the training split, in random order."""
    aspects: dict[tuple[str, ...], list[Aspect]] = {}
    for words, aspect in examples_of(data.inputs, data.targets):
        aspects.setdefault(tuple(words), []).append(aspect)
    texts = [Text(list(words), marked) for words, marked in aspects.items()]
    reworder, random, known = Reworder(texts), Random(data.seed), set(data.inputs.sequences.words)
    found = []
    for text in texts * ROUNDS:
        new = reworder.reworded(text, random)
        if new is not text and known.issuperset(keys := new.keys):
            found += [(keys, a) for a in new.aspects[: len(text.aspects)] if a.target is not None]
    random.shuffle(found)
    return found


def examples_of(inputs: Inputs, targets: np.ndarray) -> list[Example]:
    sequences = inputs.sequences
    marked = np.transpose([sequences.aspect_start, sequences.aspect_end, targets]).tolist()
    return [(sequences.words_of(row), Aspect(*numbers)) for row, numbers in enumerate(marked)]


def as_split(examples: list[Example], words: list[str], vectors: np.ndarray) -> Split:
    starts, ends, targets = np.array([aspect for _, aspect in examples]).reshape(-1, 3).T.tolist()
    sequences = Sequences.from_words([row for row, _ in examples], starts, ends, words)
    return Split(Inputs(sequences, vectors), np.array(targets, int))
