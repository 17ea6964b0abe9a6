"""Training the sentence CNN, and predicting with it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch.optim import Adam, Optimizer, SparseAdam

from sentihop.core.sequences import PADDING
from sentihop.models.base.model import Epoch, Inputs, Model, Outputs, TrainingData
from sentihop.models.base.networks import logits_of, resolve_device, restored, train_epochs
from sentihop.models.cnn import CnnSettings
from sentihop.models.cnn.fast import FastConvolutional


def fit(settings: CnnSettings, data: TrainingData) -> Iterator[Epoch]:
    torch.manual_seed(data.seed)
    names = training_words(data.inputs) if settings.learned_embeddings else []
    data = data._replace(inputs=renumbered(data.inputs, names))
    network = FastConvolutional(settings, data.inputs.vectors, data.classes)
    network.to(resolve_device(data.device))
    free: dict[str, Any] = {"params": [network.filters, network.bias, network.classifier.bias]}
    penalized: dict[str, Any] = {"params": [network.classifier.weight], "weight_decay": settings.l2}
    optimizers: list[Optimizer] = [Adam([free, penalized], settings.learning_rate, fused=True)]
    if settings.learned_embeddings:  # a step touches only the words of its batch
        optimizers.append(SparseAdam([network.embeddings], settings.learning_rate))
    lengths = data.inputs.sequences.lengths
    for loss, weights in train_epochs(network, optimizers, settings, data, lengths):
        yield Epoch(loss, Model(settings, weights, names))


def predict(model: Model, inputs: Inputs, explain: bool = False) -> Outputs:
    inputs, classes = renumbered(inputs, model.names), len(model.weights["classifier.bias"])
    network = restored(FastConvolutional, model.weights, model.settings, inputs.vectors, classes)
    return Outputs(logits_of(network, inputs.sequences))


def training_words(inputs: Inputs) -> list[str]:
    sequences = inputs.sequences
    return ["", *sorted({w for row in range(len(sequences)) for w in sequences.words_of(row)})]


def renumbered(inputs: Inputs, names: list[str]) -> Inputs:
    """Number the words as the learned embeddings do, if there are any."""
    if not names:
        return inputs
    id_of = {word: i for i, word in enumerate(names)}
    new_ids = np.array([id_of.get(word, PADDING) for word in inputs.sequences.words])
    sequences = replace(inputs.sequences, words=names, ids=new_ids[inputs.sequences.ids])
    return Inputs(sequences, np.empty((len(names), 0), np.float32))
