"""The CNN's fast path, with the same outputs and gradients as `network.py`.

Forwards, each distinct word of a batch meets each filter row once, and a window's output is a sum
of those products. Backwards, only the window that won a filter's maximum has a gradient.

B examples, T windows, U distinct words, D dimensions, W widths, F filters a width, and S slots:
one for each row of each width, so 3 + 4 + 5 by default.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, max_pool2d, pad

from sentihop.models.base.batch import Batch
from sentihop.models.cnn import CnnSettings
from sentihop.models.cnn.network import Convolutional

NEVER_WINS = -1e30
BLOCK = 192  # terms that torch's product adds up at a time; doing likewise rounds as it does


class FastConvolutional(Convolutional):
    slots: Tensor  # [3, S]: the number of each slot's width, its row, and that width

    def __init__(self, settings: CnnSettings, vectors: np.ndarray, classes: int) -> None:
        super().__init__(settings, vectors, classes)
        slots = [(i, row, size) for i, size in enumerate(settings.widths) for row in range(size)]
        self.register_buffer("slots", torch.tensor(slots).T.contiguous(), persistent=False)

    def pool(self, batch: Batch) -> Tensor:
        width_of_slot, row_of_slot, size_of_slot = self.slots
        is_wide, widths = self.settings.convolution == "wide", self.settings.widths
        distinct, word_at = pad(batch.ids, (max(widths), max(widths))).unique(return_inverse=True)
        margin = (size_of_slot - 1) * is_wide
        last_start = (batch.lengths[:, None, None] + 2 * margin - size_of_slot).clamp(min=0)
        starts = torch.arange(0, int(last_start.max()) + 1, self.settings.stride).to(margin)
        starts, last = starts[:, None], word_at.shape[1] - 1
        position = (starts + row_of_slot - margin + max(widths)).clamp(max=last)
        # [B, T, S]: the word in each slot of each window. Word U marks a window past the end.
        words = word_at.gather(1, position.view(1, -1).expand(len(word_at), -1))
        words = words.view(-1, *position.shape).masked_fill_(starts > last_start, len(distinct))
        first_slots = (row_of_slot == 0).nonzero()[:, 0]
        embedded = self.embed(distinct, sparse=True)
        return _Pool.apply(embedded, self.filters, words, first_slots, width_of_slot)


class _Pool(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any,
        embedded: Tensor,
        filters: Tensor,
        words: Tensor,
        first_slots: Tensor,
        width_of_slot: Tensor,
    ) -> Tensor:
        size, windows, slots = words.shape
        products = embedded.new_empty(len(embedded) + 1, slots * filters.shape[1])  # [U + 1, S F]
        left, right = embedded.detach(), filters.detach().flatten(0, 1).T
        if left.is_cpu and len(right) <= BLOCK:  # NumPy's BLAS is the faster on AMD's processors
            np.matmul(left.numpy(), right.numpy(), out=products[:-1].numpy())
        else:
            torch.mm(left, right, out=products[:-1])
        products[-1] = NEVER_WINS
        rows = (words * slots + torch.arange(slots).to(words)).flatten()
        bags = (torch.arange(0, len(rows), slots).to(words)[:, None] + first_slots).flatten()
        outputs = embedding_bag(rows, products.view(-1, filters.shape[1]), bags, mode="sum")
        # Laid out as a channels-last image, because that is torch's only vectorized argmax.
        image = outputs.view(size, windows, 1, -1).permute(0, 3, 1, 2)
        pooled, winners = max_pool2d(image, (windows, 1), return_indices=True)
        ctx.save_for_backward(embedded, filters, words, winners, width_of_slot)
        return pooled.reshape(size, -1)

    @staticmethod
    def backward(ctx: Any, *d_outputs: Tensor) -> tuple[Tensor | None, ...]:
        embedded, filters, words, winners, width_of_slot = ctx.saved_tensors
        shape = len(words), -1, filters.shape[1]  # [B, W, F]
        d_products = d_outputs[0].reshape(shape).index_select(1, width_of_slot)  # [B, S, F]
        winners = winners.reshape(shape).index_select(1, width_of_slot)
        won = words.transpose(1, 2).gather(2, winners)  # [B, S, F], the winning window's words
        won, d_products = won.flatten(1), d_products.flatten(1)
        bags, factors = won.T.contiguous(), d_products.T.contiguous()
        d_filters = embedding_bag(bags, embedded.detach(), mode="sum", per_sample_weights=factors)
        d_embedded = None
        if ctx.needs_input_grad[0]:
            by_word = embedded.new_zeros(len(embedded), won.shape[1])
            by_word.scatter_add_(0, won, d_products)
            d_embedded = _multiply_sparse(by_word, filters.detach())
        return d_embedded, d_filters.view_as(filters), None, None, None


def _multiply_sparse(by_word: Tensor, filters: Tensor) -> Tensor:
    """[U, S F] and [S, F, D] to [U, D]. Only a few in a hundred of `by_word` are not zero."""
    (size, columns), values = by_word.shape, by_word.cpu().numpy().ravel()
    places = np.flatnonzero(values != 0)
    blocks = np.arange(size)[:, None] * columns + np.arange(0, columns, BLOCK)
    parts = places % columns, places.searchsorted(blocks.ravel()), values[places]
    rows, bags, factors = (torch.from_numpy(part).to(filters.device) for part in parts)
    sums = embedding_bag(rows, filters.flatten(0, 1), bags, mode="sum", per_sample_weights=factors)
    return sums.view(*blocks.shape, -1).sum(dim=1)
