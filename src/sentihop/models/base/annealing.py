"""AdamW for a fixed number of epochs, with a rate that rises briefly and then falls to zero."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import TypeVar

from torch import Tensor, nn, optim

from sentihop.models.base.model import Weights
from sentihop.models.base.networks import weights_of
from sentihop.models.base.schedule import share_of_peak

WARM_UP = 0.05  # of all steps
WEIGHT_DECAY, CLIP = 0.05, 2.0

Batch = TypeVar("Batch")


def anneal(
    network: nn.Module,
    batches_of: Callable[[int], Sequence[Batch]],
    loss_of: Callable[[Batch], Tensor],
    epochs: int,
    learning_rate: float,
) -> Iterator[tuple[float, Weights]]:
    """Train on each epoch's batches. Yield its mean loss, and a copy of its weights."""
    optimizer = optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    for epoch in range(epochs):
        batches, losses = batches_of(epoch), []
        for step, batch in enumerate(batches):
            share = share_of_peak(epoch, epochs, step, len(batches), WARM_UP)
            optimizer.param_groups[0]["lr"] = learning_rate * share
            network.zero_grad()
            (loss := loss_of(batch)).backward()
            nn.utils.clip_grad_norm_(network.parameters(), CLIP, foreach=True)
            optimizer.step()
            losses.append(loss.item())
        yield fmean(losses), weights_of(network)
