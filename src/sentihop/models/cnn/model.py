"""Training the sentence CNN, and predicting with it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch

from sentihop.core.sequences import PADDING
from sentihop.models.base.adam import Adam, SparseAdam
from sentihop.models.base.model import Epoch, Inputs, Model, Outputs, TrainingData
from sentihop.models.base.networks import logits_of, resolve_device, train_epochs
from sentihop.models.cnn import CnnSettings
from sentihop.models.cnn.fast import FastConvolutional


def fit(settings: CnnSettings, data: TrainingData) -> Iterator[Epoch]:
    torch.manual_seed(data.seed)
    names = training_words(data.inputs) if settings.learned_embeddings else []
    data = data._replace(inputs=with_own_ids(data.inputs, names))
    network = FastConvolutional(settings, data.inputs.vectors, data.classes)
    network.to(resolve_device(data.device))
    free, rate = [network.filters, network.bias, network.classifier.bias], settings.learning_rate
    optimizers = [Adam(free, rate), Adam([network.classifier.weight], rate, l2=settings.l2)]
    if settings.learned_embeddings:  # a step touches only the words of its batch
        optimizers.append(SparseAdam([network.embeddings], rate))
    lengths = data.inputs.sequences.lengths
    for loss, weights in train_epochs(network, optimizers, settings, data, lengths):
        yield Epoch(loss, Model(settings, weights, names))


def predict(model: Model, inputs: Inputs, explain: bool = False) -> Outputs:
    inputs = with_own_ids(inputs, model.names)
    with torch.random.fork_rng(devices=[]):  # building a network draws numbers that `fit` needs
        classes = len(model.weights["classifier.bias"])
        network = FastConvolutional(model.settings, inputs.vectors, classes)
    network.set_weights(model.weights)
    return Outputs(logits_of(network, inputs.sequences))


def training_words(inputs: Inputs) -> list[str]:
    sequences = inputs.sequences
    return ["", *sorted({w for row in range(len(sequences)) for w in sequences.words_of(row)})]


def with_own_ids(inputs: Inputs, names: list[str]) -> Inputs:
    """Number the words as the learned embeddings do, if there are any."""
    if not names:
        return inputs
    id_of = {word: i for i, word in enumerate(names)}
    own = np.array([id_of.get(word, PADDING) for word in inputs.sequences.words])
    sequences = replace(inputs.sequences, words=names, ids=own[inputs.sequences.ids])
    return Inputs(sequences, np.empty((len(names), 0), np.float32))
