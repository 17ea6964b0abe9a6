"""`general` on a CPU: in 8 bits, a window at a time on each core, and without torch.

Nothing is padded, and a review's opinions depend neither on its neighbours nor on the cores.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from sentihop.models.base.model import Model
from sentihop.reviews.model.fast_base import is_plain_bert, on_threads, open_cutter, open_layers
from sentihop.reviews.model.reader import Answer, Reader
from sentihop.reviews.model.windows import Window


def open_reader(model: Model, base: Path) -> Reader:
    """The fast reader if it can run this base on this device, and else the plain one."""
    if model.device == "cpu" and is_plain_bert(base):
        return FastReader(model, base)
    from sentihop.reviews.model.network import PlainReader

    return PlainReader(model, base)


class FastReader(Reader):
    def __init__(self, model: Model, base: Path) -> None:
        super().__init__(model, open_cutter(base))
        self.layers = open_layers(base, model.weights)
        self.threads = 0  # one for each core

    def read(
        self, windows: Sequence[Window], answer: Callable[[int, np.ndarray], Answer]
    ) -> Iterable[Answer]:
        def read_window(at: int) -> Answer:
            return answer(at, self.layers([windows[at].ids])[0, windows[at].firsts])

        return on_threads(read_window, range(len(windows)), self.threads)
