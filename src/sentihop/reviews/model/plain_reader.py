"""The readable way to run a trained model, on any base and device. `FastReader` is faster."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from torch import Tensor

from sentihop.models.base.batch import sorted_rows
from sentihop.models.base.model import Model
from sentihop.models.encoder.documents import open_tokenizer
from sentihop.models.encoder.model import PIECES_A_BATCH
from sentihop.reviews.model.network import Network, open_base
from sentihop.reviews.model.reader import Answer, Reader
from sentihop.reviews.model.windows import Cutter, Window


class PlainReader(Reader):
    def __init__(self, model: Model, base: Path | None = None) -> None:
        """`base` is the base's folder, if the model's settings do not say where that is."""
        transformer, documents = open_base(str(base or model.settings.pretrained))
        super().__init__(model, Cutter(open_tokenizer(documents)))
        self.network = Network(transformer, model.settings.rank)
        self.network.restore(model.weights)
        self.network.merge_adapters()
        self.network.requires_grad_(False).to(model.device)

    def read(
        self, windows: Sequence[Window], answer: Callable[[int, Tensor], Answer]
    ) -> Iterable[Answer]:
        answers: dict[int, Answer] = {}
        for rows in sorted_rows(np.array([len(w.ids) for w in windows]), PIECES_A_BATCH):
            states = self.network([windows[row] for row in rows])
            answers |= {row: answer(row, words) for row, words in zip(rows, states, strict=True)}
        return [answers[row] for row in range(len(windows))]
