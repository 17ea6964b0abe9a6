"""Padded batches of examples of similar length."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from sentihop.core.sequences import PADDING, Sequences

POOL = 16  # batches that are sorted together: more would pad less, and shuffle less


class Batch(NamedTuple):
    """NumPy arrays, or the same as torch tensors. B examples, padded on the right to L words."""

    ids: Any  # [B, L]
    lengths: Any  # [B]
    aspect_start: Any  # [B]
    aspect_end: Any  # [B]
    is_word: Any  # [B, L], false on padding
    is_aspect: Any  # [B, L]
    is_context: Any  # [B, L], the words that are not the aspect's
    distance: Any  # [B, L], in words to the aspect's nearest; 0 outside the context


def make_batch(sequences: Sequences, rows: np.ndarray, width: int = 1) -> Batch:
    """Pad the rows to their longest, or to `width` if that is more."""
    lengths = sequences.lengths[rows]
    start, end = sequences.aspect_start[rows], sequences.aspect_end[rows]
    position = np.arange(max(width, lengths.max()))
    is_word = position < lengths[:, None]
    ids = sequences.ids.take(sequences.starts[rows, None] + position, mode="clip")
    distance = np.maximum(start[:, None] - position, position + 1 - end[:, None])
    is_context = is_word & (distance > 0)
    return Batch(
        ids=np.where(is_word, ids, PADDING),
        lengths=lengths,
        aspect_start=start,
        aspect_end=end,
        is_word=is_word,
        is_aspect=distance <= 0,
        is_context=is_context,
        distance=distance * is_context,
    )


def shuffled_rows(sizes: np.ndarray, batch_size: int, random: np.random.Generator) -> list[Any]:
    """One epoch's batches, in random order, each of examples that are alike in size."""
    order = random.permutation(len(sizes))
    pools = np.split(order, range(POOL * batch_size, len(order), POOL * batch_size))
    order = np.concatenate([pool[np.argsort(sizes[pool], kind="stable")] for pool in pools])
    batches = np.split(order, range(batch_size, len(order), batch_size))
    return [batches[i] for i in random.permutation(len(batches))]


def sorted_rows(lengths: np.ndarray, max_words: int) -> Iterator[np.ndarray]:
    """Batches for prediction, longest first, each padded to at most `max_words` in all."""
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        size = max(1, max_words // max(1, lengths[order[0]]))
        yield order[:size]
        order = order[size:]
