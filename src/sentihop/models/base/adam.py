"""Adam's steps, to the bit as `torch.optim`'s classes take them, which import all its compiler."""

from collections.abc import Iterable
from math import sqrt
from typing import Any

import torch
from torch.optim.adam import adam

BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8


class Adam:
    """`l2` adds the gradient of an L2 term; `decay` is AdamW's weight decay. Give one at most."""

    def __init__(self, weights: Iterable[Any], rate: float, l2: float = 0, decay: float = 0):
        self.weights, self.rate, self.l2, self.decay = list(weights), rate, l2, decay
        self.means, self.squares = ([torch.zeros_like(w) for w in self.weights] for _ in range(2))
        self.steps = [w.new_zeros((), dtype=torch.float32) for w in self.weights]

    @torch.no_grad()
    def step(self) -> None:
        adam(
            self.weights, [w.grad for w in self.weights], self.means, self.squares, [], self.steps,
            lr=self.rate, weight_decay=self.l2 or self.decay, decoupled_weight_decay=not self.l2,
            beta1=BETA1, beta2=BETA2, eps=EPSILON, amsgrad=False, maximize=False, fused=True,
        )  # fmt: skip


class SparseAdam(Adam):
    """For one table, whose sparse gradient names no row twice. Only those rows move."""

    def step(self) -> None:
        (table,), step, moments = self.weights, int(self.steps[0].add_(1)), []
        rows, slope = table.grad._indices()[0], table.grad._values()
        for kept, new, beta in ((self.means[0], slope, BETA1), (self.squares[0], slope**2, BETA2)):
            old = kept.index_select(0, rows)
            moments.append(new.sub(old).mul_(1 - beta).add_(old))
            kept.index_copy_(0, rows, moments[-1])
        rate = self.rate * sqrt(1 - BETA2**step) / (1 - BETA1**step)
        change = moments[0].div_(moments[1].sqrt_().add_(EPSILON)).mul_(-rate)
        table.data.index_copy_(0, rows, change.add_(table.data.index_select(0, rows)))
