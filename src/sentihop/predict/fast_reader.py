"""`general` on a CPU: in 8 bits, a window at a time on each core.

Nothing is padded, and a review's opinions depend neither on its neighbours nor on the cores.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import Any, TypeVar

import numpy as np
import torch
from joblib import cpu_count
from torch import Tensor
from torch.nn.functional import normalize

from sentihop.models.base.model import Model
from sentihop.models.general.model import Reader
from sentihop.models.general.network import piece_states
from sentihop.models.general.windows import Cutter, Window
from sentihop.predict.int8_bert import Int8Bert, is_bert

Item, Answer = TypeVar("Item"), TypeVar("Answer")
PHRASES_A_CALL = 32


class FastReader(Reader):
    def __init__(self, model: Model, base: tuple[Any, dict[str, str]]) -> None:
        super().__init__(model, base)
        self.layers, self.threads = Int8Bert(self.network.transformer), cpu_count()
        self.network.transformer = None  # its memory is needed no more

    def read(
        self, windows: Sequence[Window], answer: Callable[[int, Tensor], Answer]
    ) -> Iterable[Answer]:
        def one(at: int) -> Answer:
            return answer(at, self.layers([windows[at].ids])[0, windows[at].firsts])

        return on_threads(one, range(len(windows)), self.threads)


def open_reader(model: Model, base: tuple[Any, dict[str, str]]) -> Reader:
    """The fast one where it can be had."""
    is_fast = model.device == "cpu" and is_bert(base[0].config)
    return (FastReader if is_fast else Reader)(model, base)


class Embedder:
    """Unit vectors of phrases: the mean of the base's last states, without the adapters."""

    def __init__(self, base: tuple[Any, dict[str, str]]) -> None:
        transformer, self.cutter = base[0].requires_grad_(False), Cutter(base[1])
        self.size = transformer.config.hidden_size
        self.layers: Callable[[list[list[int]]], Tensor] = (
            Int8Bert(transformer)
            if is_bert(transformer.config)
            else lambda rows: piece_states(transformer, rows)
        )

    def __call__(self, phrases: Sequence[str]) -> np.ndarray:
        cut = map(self.cutter.windows, phrases)
        rows = [own[0].ids if own else self.cutter.frame for own in cut]
        order = sorted(range(len(rows)), key=lambda at: len(rows[at]))
        alike = [list(same) for _, same in groupby(order, lambda at: len(rows[at]))]
        calls = [
            same[at : at + PHRASES_A_CALL]
            for same in alike
            for at in range(0, len(same), PHRASES_A_CALL)
        ]
        vectors = np.empty((len(rows), self.size), np.float32)

        def embed(call: list[int]) -> None:
            vectors[call] = normalize(self.layers([rows[at] for at in call]).mean(dim=1)).numpy()

        on_threads(embed, calls, cpu_count())
        return vectors


def on_threads(work: Callable[[Item], Answer], items: Sequence[Item], most: int) -> list[Answer]:
    """Each thread keeps torch to itself, where the threads' own helpers would crowd the cores."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        if min(most, len(items)) <= 1:
            return list(map(work, items))
        with ThreadPoolExecutor(most, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            return list(pool.map(work, items))
    finally:
        torch.set_num_threads(before)
