"""A two-way LSTM for padded batches, and cheap dropout. B rows, L words, D dimensions."""

import torch
from torch import Tensor, nn


class BothWays(nn.Module):
    """torch's own skips padding only in packed rows, which lose its fast path on a CPU."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, hidden, batch_first=True)
        self.backwards = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, words: Tensor, is_word: Tensor) -> Tensor:
        """[B, L, D] and [B, L] to [B, L, 2 × hidden]."""
        places = torch.arange(is_word.numel(), device=words.device).view_as(is_word)
        last = places[:, :1] + is_word.sum(dim=1, keepdim=True) - 1
        mirrored = torch.where(is_word, places[:, :1] + last - places, places).ravel()

        def mirror(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, mirrored).view(values.shape)

        return torch.cat([self.forwards(words)[0], mirror(self.backwards(mirror(words))[0])], dim=2)


def dropped(values: Tensor, share: float, along: int | None = None) -> Tensor:
    """Dropout that zeroes the same places all along one axis. Few random numbers make it cheap."""
    shape = [1 if axis == along else size for axis, size in enumerate(values.shape)]
    return values * ((torch.rand(shape, device=values.device) >= share) / (1 - share))
