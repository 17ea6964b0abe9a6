"""Low-rank adapters (Hu et al. 2022): a frozen matrix W acts as W + up @ down."""

from typing import Any

import torch
from torch import Tensor, nn


class Adapted(nn.Module):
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


def add_adapters(transformer: Any, rank: int) -> None:
    """Freeze all of it, and adapt each linear layer that its last states depend on."""
    transformer.requires_grad_(False)
    for name, module in list(transformer.named_modules()):
        if isinstance(module, nn.Linear) and "pooler" not in name:
            transformer.set_submodule(name, Adapted(module, rank))


def merge_adapters(transformer: Any) -> None:
    for name, module in list(transformer.named_modules()):
        if isinstance(module, Adapted):
            transformer.set_submodule(name, module.merged())
