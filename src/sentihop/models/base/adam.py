"""Adam's steps, to the bit as `torch.optim`'s classes take them.

Those classes import torch's compiler, which takes each worker as long as an epoch.
"""

from collections.abc import Iterable
from math import sqrt

import torch
from torch import Tensor
from torch.optim.adam import adam

BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8


class Adam:
    """`decay` is the gradient of an L2 term, or AdamW's weight decay if it is `decoupled`."""

    def __init__(
        self, weights: Iterable[Tensor], rate: float, decay: float = 0, decoupled: bool = False
    ) -> None:
        self.weights, self.rate, self.decay, self.decoupled = list(weights), rate, decay, decoupled
        self.means, self.squares = ([torch.zeros_like(w) for w in self.weights] for _ in range(2))
        self.steps = [w.new_zeros((), dtype=torch.float32) for w in self.weights]

    @torch.no_grad()
    def step(self) -> None:
        """Every weight must have a gradient, which this uses up."""
        self._move([w.grad for w in self.weights if w.grad is not None])
        for weight in self.weights:
            weight.grad = None

    def _move(self, slopes: list[Tensor]) -> None:
        adam(
            self.weights, slopes, self.means, self.squares, [], self.steps, fused=True,
            lr=self.rate, weight_decay=self.decay, decoupled_weight_decay=self.decoupled,
            beta1=BETA1, beta2=BETA2, eps=EPSILON, amsgrad=False, maximize=False,
        )  # fmt: skip


class SparseAdam(Adam):
    """For one table, whose sparse gradient names no row twice. Only those rows move."""

    def _move(self, slopes: list[Tensor]) -> None:
        rows, slope, step = slopes[0]._indices()[0], slopes[0]._values(), int(self.steps[0].add_(1))
        moments = []
        for table, new, beta in ((self.means[0], slope, BETA1), (self.squares[0], slope**2, BETA2)):
            old = table.index_select(0, rows)
            moments.append(new.sub(old).mul_(1 - beta).add_(old))
            table.index_copy_(0, rows, moments[-1])
        rate = self.rate * sqrt(1 - BETA2**step) / (1 - BETA1**step)
        change = moments[0].div_(moments[1].sqrt_().add_(EPSILON)).mul_(-rate)
        self.weights[0].index_copy_(0, rows, change.add_(self.weights[0].index_select(0, rows)))
