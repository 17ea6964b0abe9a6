"""Finding opinions, and judging given aspects, with a trained model. `tuning.py` trains it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

from sentihop.core.records import Example
from sentihop.models.base.batch import sorted_rows
from sentihop.models.base.model import Inputs, Model, Outputs
from sentihop.models.encoder.model import PIECES_A_BATCH
from sentihop.models.general import LABELS
from sentihop.models.general.adapters import merge_adapters
from sentihop.models.general.decoding import Candidates, Found, Thresholds, candidates, kept
from sentihop.models.general.network import Network, open_base
from sentihop.models.general.tuning import fit
from sentihop.models.general.windows import Cutter, Window

__all__ = ["Reader", "fit", "predict"]

Answer = TypeVar("Answer")


class Reader:
    """The readable way to run the model, on any base and device. predict/ has a faster one."""

    def __init__(self, model: Model, base: tuple[Any, dict[str, str]] | None = None) -> None:
        """`base` is what `open_base` gives, if it is open already. The reader changes it."""
        transformer, documents = base or open_base(model.settings.pretrained)
        self.network, self.cutter = Network(transformer, model.settings.rank), Cutter(documents)
        self.network.restore(model.weights)
        merge_adapters(transformer)
        self.network.requires_grad_(False).to(model.device)
        self.thresholds = Thresholds.of(model.weights)

    def find(self, texts: Sequence[str]) -> list[list[Found]]:
        return [kept(own, self.thresholds) for own in self.candidates(texts)]

    def candidates(self, texts: Sequence[str]) -> list[list[Candidates]]:
        """For each text, those of each of its windows."""
        cut = [self.cutter.windows(text) for text in texts]
        windows = [window for own in cut for window in own]
        answers = iter(self.read(windows, lambda at, x: candidates(self.network, x, windows[at])))
        return [[next(answers) for _ in own] for own in cut]

    def judge(self, examples: Sequence[Example]) -> np.ndarray:
        """[example, label]. A window is read once for all of its aspects, as `find` reads it."""
        cut = {text: self.cutter.windows(text) for text in {e.text: None for e in examples}}
        asked: dict[tuple[str, int], list[tuple[int, int, int]]] = {}
        for row, (text, start, end, *_) in enumerate(examples):
            for number, window in enumerate(cut[text]):
                if words := window.words_of(start or 0, end or len(text)):
                    asked.setdefault((text, number), []).append((row, *words))
                    break
        questions = [torch.tensor(own).T for own in asked.values()]

        def answer(at: int, states: Tensor) -> np.ndarray:
            return self.network.labels(states, *questions[at][1:].to(states.device)).cpu().numpy()

        logits = np.zeros((len(examples), len(LABELS)), np.float32)  # for an invisible aspect
        answers = self.read([cut[text][number] for text, number in asked], answer)
        for (rows, *_), own in zip(questions, answers, strict=True):
            logits[rows.numpy()] = own
        return logits

    def read(
        self, windows: Sequence[Window], answer: Callable[[int, Tensor], Answer]
    ) -> Iterable[Answer]:
        """`answer(number, the states of its words)` for each window, in order."""
        answers = {}
        for rows in sorted_rows(np.array([len(w.ids) for w in windows]), PIECES_A_BATCH):
            states = self.network([windows[row] for row in rows])
            answers |= {row: answer(row, own) for row, own in zip(rows, states, strict=True)}
        return [answers[row] for row in range(len(windows))]


def predict(model: Model, inputs: Inputs, explain: bool = False) -> Outputs:
    return Outputs(_opened(model).judge(inputs.examples))


_opened = lru_cache(maxsize=1)(Reader)
