"""The pretrained transformer with its adapters, under the heads, and its plain reader."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from sentihop.models.base.batch import sorted_rows
from sentihop.models.base.model import Model
from sentihop.models.encoder.documents import open_tokenizer
from sentihop.models.encoder.model import PIECES_A_BATCH
from sentihop.models.encoder.pretrained import open_pretrained
from sentihop.reviews.model.heads import Heads
from sentihop.reviews.model.reader import Answer, Reader
from sentihop.reviews.model.windows import Cutter, Window


class Adapted(nn.Module):
    """A low-rank adapter (Hu et al. 2022): the frozen matrix W acts as W + up @ down."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, rank, bias=False)
        self.up = nn.Parameter(torch.zeros(rank, frozen.out_features))
        self.shift = nn.Parameter(torch.zeros(frozen.out_features))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(end_dim=-2)
        bias = self.shift if self.frozen.bias is None else self.shift + self.frozen.bias
        whole = torch.addmm(bias, rows, self.frozen.weight.T).addmm_(self.down(rows), self.up)
        return whole.unflatten(0, states.shape[:-1])

    @torch.no_grad()
    def merged(self) -> nn.Linear:
        """One layer that does the same, at no extra cost."""
        layer = self.frozen
        layer.weight += (self.down.weight.T @ self.up).T
        bias = self.shift if layer.bias is None else self.shift + layer.bias
        layer.bias = nn.Parameter(bias.clone(), requires_grad=False)
        return layer


class Network(Heads):
    def __init__(self, transformer: Any, rank: int) -> None:
        """Freeze the transformer, and adapt each linear layer that its last states depend on."""
        super().__init__(transformer.config.hidden_size)
        transformer.requires_grad_(False)
        for name, module in list(transformer.named_modules()):
            if isinstance(module, nn.Linear) and "pooler" not in name:
                transformer.set_submodule(name, Adapted(module, rank))
        self.transformer = transformer.eval()  # its dropout would take a third of a step's time

    def forward(self, windows: Sequence[Window]) -> Tensor:
        """The states of the words of all windows, one after another."""
        states = piece_states(self.transformer, [window.ids for window in windows])
        firsts = [row * states.shape[1] + window.firsts for row, window in enumerate(windows)]
        return states.flatten(end_dim=1)[np.concatenate(firsts)]

    def states_of(self, windows: Sequence[Window]) -> list[np.ndarray]:
        """The same, for each window apart."""
        ends = np.cumsum([len(window.firsts) for window in windows])
        return np.split(self(windows).cpu().numpy(), ends[:-1])

    def merge_adapters(self) -> None:
        for name, module in list(self.named_modules()):
            if isinstance(module, Adapted):
                self.set_submodule(name, module.merged())


class PlainReader(Reader):
    """The readable way to run a model, on any base and device. `FastReader` is faster."""

    def __init__(self, model: Model, base: Path | None = None) -> None:
        """`base` is the base's folder, if the model's settings do not say where that is."""
        transformer, cutter = open_base(str(base or model.settings.pretrained))
        super().__init__(model, cutter)
        self.network = Network(transformer, model.settings.rank)
        self.network.restore(model.weights)
        self.network.merge_adapters()
        self.network.requires_grad_(False).to(model.device)

    def read(
        self, windows: Sequence[Window], answer: Callable[[int, np.ndarray], Answer]
    ) -> Iterable[Answer]:
        answers: dict[int, Answer] = {}
        for rows in sorted_rows(np.array([len(w.ids) for w in windows]), PIECES_A_BATCH):
            states = self.network.states_of([windows[row] for row in rows])
            answers |= {row: answer(row, words) for row, words in zip(rows, states, strict=True)}
        return [answers[row] for row in range(len(windows))]


def piece_states(transformer: Any, rows: Sequence[list[int]]) -> Tensor:
    """[row, piece, dimension], padded."""
    ids = pad_sequence([torch.tensor(row) for row in rows], True, -1).to(transformer.device)
    padded = ids.masked_fill(ids < 0, getattr(transformer.config, "pad_token_id", 0) or 0)
    return transformer(input_ids=padded, attention_mask=(ids >= 0).long()).last_hidden_state


def open_base(source: str) -> tuple[Any, Cutter]:
    transformer, documents = open_pretrained(source)
    return transformer, Cutter(open_tokenizer(documents))
