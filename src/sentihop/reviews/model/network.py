"""The pretrained transformer with its adapters, under the heads."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from sentihop.core.errors import SentihopError
from sentihop.models.encoder.pretrained import open_pretrained, pin
from sentihop.reviews.model.adapters import add_adapters
from sentihop.reviews.model.heads import Heads
from sentihop.reviews.model.windows import Window


class Network(Heads):
    def __init__(self, transformer: Any, rank: int) -> None:
        super().__init__(transformer.config.hidden_size)
        add_adapters(transformer, rank)
        self.transformer = transformer.eval()  # its dropout would take a third of a step's time

    def forward(self, windows: Sequence[Window]) -> list[Tensor]:
        """For each window, the states of its words."""
        states = piece_states(self.transformer, [window.ids for window in windows])
        return [pieces[window.firsts] for pieces, window in zip(states, windows, strict=True)]


def piece_states(transformer: Any, rows: Sequence[list[int]]) -> Tensor:
    """[row, piece, dimension], padded."""
    ids = pad_sequence([torch.tensor(row) for row in rows], True, -1).to(transformer.device)
    padded = ids.masked_fill(ids < 0, getattr(transformer.config, "pad_token_id", 0) or 0)
    return transformer(input_ids=padded, attention_mask=(ids >= 0).long()).last_hidden_state


@contextmanager
def _naming_general() -> Iterator[None]:
    """A base is opened by the encoder's code, whose errors name the encoder's parameter."""
    try:
        yield
    except SentihopError as error:
        message = str(error).replace("encoder.pretrained", "general.pretrained", 1)
        raise SentihopError(message) from None


open_base = _naming_general()(open_pretrained)
pin_base = _naming_general()(pin)
