"""The baseline that our training is timed against: the readable model, torch's optimizers with
their defaults, and shuffled batches that are padded to the longest sentence of the corpus."""

from collections.abc import Iterator
from typing import Any

import torch
from torch.nn.functional import cross_entropy

from sentihop.models.base.batch import make_batch
from sentihop.models.base.descent import initial_weights
from sentihop.models.base.model import TrainingData
from sentihop.models.base.networks import Network
from sentihop.models.lstm.network import Recurrent
from sentihop.models.memnet.model import shapes
from sentihop.models.memnet.network import MemNet


def plain_lstm(settings: Any, data: TrainingData) -> Iterator[float]:
    torch.manual_seed(data.seed)
    network = Recurrent(settings, data.inputs.vectors, data.classes, trim=False)
    optimizer = torch.optim.Adam(network.parameters(), settings.learning_rate)
    return plain_steps(network, optimizer, settings, data)


def plain_memnet(settings: Any, data: TrainingData) -> Iterator[float]:
    torch.manual_seed(data.seed)
    network = MemNet(settings, data.inputs.vectors, data.classes)
    network.set_weights(initial_weights(shapes(settings, data), data.seed))
    # The summed loss is the mean at a rate that many times greater.
    optimizer = torch.optim.SGD(network.parameters(), settings.learning_rate * settings.batch_size)
    return plain_steps(network, optimizer, settings, data, settings.clip)


def plain_steps(
    network: Network,
    optimizer: torch.optim.Optimizer,
    settings: Any,
    data: TrainingData,
    clip: float | None = None,
) -> Iterator[float]:
    """Yield the mean loss of each batch, through all epochs."""
    sequences, targets = data.inputs.sequences, torch.as_tensor(data.targets)
    longest = sequences.lengths.max()
    for _ in range(settings.epochs):
        for rows in torch.randperm(len(sequences)).split(settings.batch_size):
            batch = network.tensors(make_batch(sequences, rows.numpy(), longest))
            loss = cross_entropy(network(batch), targets[rows])
            optimizer.zero_grad()
            loss.backward()
            if clip:
                torch.nn.utils.clip_grad_norm_(network.parameters(), clip)
            optimizer.step()
            yield loss.item()


PLAIN = {"lstm": plain_lstm, "memnet": plain_memnet}  # the families of Table 3
