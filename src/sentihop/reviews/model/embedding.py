"""Unit vectors of phrases: the mean of the last states of `general`'s base, without adapters."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from sentihop.reviews.model.fast_base import is_plain_bert, on_threads, open_cutter, open_layers
from sentihop.reviews.model.windows import Cutter

PHRASES_A_CALL = 32
Layers = Callable[[list[list[int]]], np.ndarray]


class Embedder:
    """A phrase's vector does not depend on the phrases beside it."""

    def __init__(self, base: Path) -> None:
        is_fast = is_plain_bert(base)
        self.cutter, self.layers = _in_8_bits(base) if is_fast else _in_transformers(base)
        self.call_size = PHRASES_A_CALL if is_fast else 1  # torch's last digits go by the batch
        self.size = self.layers([self.cutter.frame]).shape[-1]

    def __call__(self, phrases: Sequence[str]) -> np.ndarray:
        cut = map(self.cutter.windows, phrases)
        rows = [windows[0].ids if windows else self.cutter.frame for windows in cut]
        by_length = defaultdict(list)  # so that no call needs padding
        for number, row in enumerate(rows):
            by_length[len(row)].append(number)
        calls = [
            numbers[at : at + self.call_size]
            for numbers in by_length.values()
            for at in range(0, len(numbers), self.call_size)
        ]
        vectors = np.empty((len(rows), self.size), np.float32)

        def embed(call: list[int]) -> None:
            means = self.layers([rows[at] for at in call]).mean(axis=1)
            vectors[call] = means / np.linalg.norm(means, axis=1, keepdims=True)

        on_threads(embed, calls)
        return vectors


def _in_8_bits(base: Path) -> tuple[Cutter, Layers]:
    return open_cutter(base), open_layers(base, {}, by_piece=True)


def _in_transformers(base: Path) -> tuple[Cutter, Layers]:
    from sentihop.reviews.model.network import open_base, piece_states

    transformer, cutter = open_base(str(base))
    transformer.requires_grad_(False)
    return cutter, lambda rows: piece_states(transformer, rows).numpy()
