"""What people write today: the readable model, torch's optimizers as they come, and shuffled
batches of the same size, padded to the longest sentence of the corpus."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from sentihop.models.base.batch import make_batch
from sentihop.models.base.descent import initial_weights
from sentihop.models.base.model import Epoch, Inputs, Lesson, Model
from sentihop.models.base.networks import Network
from sentihop.models.cnn.model import training_words, with_own_ids
from sentihop.models.cnn.network import Convolutional
from sentihop.models.lstm.network import Recurrent
from sentihop.models.memnet.model import shapes
from sentihop.models.memnet.network import MemNet
from sentihop.models.registry import variant_named

NETWORKS = {"memnet": MemNet, "lstm": Recurrent, "cnn": Convolutional}


def fit_plain(variant: str, settings: Any, lesson: Lesson) -> Iterator[Epoch]:
    torch.manual_seed(lesson.seed)
    family = variant_named(variant).family
    names = training_words(lesson.inputs) if getattr(settings, "learned_embeddings", None) else []
    inputs = with_own_ids(lesson.inputs, names)
    network = NETWORKS[family](settings, inputs.vectors, lesson.classes)
    optimizer: torch.optim.Optimizer = torch.optim.Adam(
        network.parameters(), settings.learning_rate
    )
    if family == "memnet":  # the summed loss is the mean at a rate that many times greater
        network.set_weights(initial_weights(shapes(settings, lesson), lesson.seed))
        rate = settings.learning_rate * settings.batch_size
        optimizer = torch.optim.SGD(network.parameters(), rate)
    longest, targets = inputs.sequences.lengths.max(), torch.as_tensor(lesson.targets)
    for _ in range(settings.epochs):
        total = 0.0
        for rows in torch.randperm(len(inputs)).split(settings.batch_size):
            batch = network.tensors(make_batch(inputs.sequences, rows.numpy(), longest))
            loss = cross_entropy(network(batch), targets[rows])
            optimizer.zero_grad()
            loss.backward()
            if family == "memnet":
                torch.nn.utils.clip_grad_norm_(network.parameters(), settings.clip)
            optimizer.step()
            total += loss.item() * len(rows)
        yield Epoch(total / len(inputs), Model(settings, network.weights(), names))


def predict_plain(network: Network, inputs: Inputs, batch_size: int) -> np.ndarray:
    """Probabilities, [example, class]."""
    longest = inputs.sequences.lengths.max()
    batches = np.split(np.arange(len(inputs)), range(batch_size, len(inputs), batch_size))
    with torch.inference_mode():
        logits = [
            network(network.tensors(make_batch(inputs.sequences, r, longest))) for r in batches
        ]
        return torch.cat(logits).softmax(dim=1).numpy()
