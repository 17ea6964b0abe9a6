"""Training the memory network, and predicting with it. On a CPU neither needs torch."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from sentihop.models.base.batch import make_batch, sorted_rows
from sentihop.models.base.descent import descend, initial_weights
from sentihop.models.base.model import Epoch, Inputs, Model, Outputs, TrainingData, Weights
from sentihop.models.memnet import MemNetSettings
from sentihop.models.memnet.folded import forward, location_vectors, projection, word_shares
from sentihop.models.memnet.gradient import loss_and_gradient

WORDS_A_BATCH = 4096  # when predicting


def fit(settings: MemNetSettings, data: TrainingData) -> Iterator[Epoch]:
    if data.device != "cpu":
        from sentihop.models.base.networks import resolve_device

        if resolve_device(data.device) != "cpu":
            return fit_readable(settings, data)
    weights = first_weights(settings, data)
    gradient = partial(loss_and_gradient, weights, settings, data.inputs.vectors)
    epochs = descend(weights, gradient, settings, data)
    return (Epoch(loss, Model(settings, result)) for loss, result in epochs)


def fit_readable(settings: MemNetSettings, data: TrainingData) -> Iterator[Epoch]:
    """The same run in torch: the same start and the same batches."""
    from sentihop.models.base.networks import descend_network
    from sentihop.models.memnet.network import MemNet

    network = MemNet(settings, data.inputs.vectors, data.classes)
    network.set_weights(first_weights(settings, data))
    return descend_network(network, settings, data)


def first_weights(settings: MemNetSettings, data: TrainingData) -> Weights:
    dimension = data.inputs.vectors.shape[1]
    shapes = {
        "attention.weight": (1, 2 * dimension),
        "attention.bias": (1,),
        "linear.weight": (dimension, dimension),
        "linear.bias": (dimension,),
        "classifier.weight": (data.classes, dimension),
        "classifier.bias": (data.classes,),
    } | ({"location.weight": (settings.farthest, dimension)} if settings.learns_locations else {})
    return initial_weights(shapes, data.seed)


def fold(model: Model, vectors: np.ndarray) -> tuple[Model, np.ndarray]:
    """The word table of a model that is not gated."""
    return model, vectors @ projection(model.weights, model.settings.hops).T


def predict(model: Model, inputs: Inputs, explain: bool = False) -> Outputs:
    settings, weights, sequences = model.settings, model.weights, inputs.sequences
    project = projection(weights, settings.hops)
    table = inputs.vectors if inputs.is_folded or settings.is_gated else inputs.vectors @ project.T
    if settings.learns_locations:
        located = location_vectors(settings.location, weights)
    logits = np.empty((len(inputs), len(weights["classifier.bias"])), project.dtype)
    attention, shares = [np.empty(0)] * len(inputs), [np.empty(0)] * len(inputs)
    for rows in sorted_rows(sequences.lengths, WORDS_A_BATCH):
        batch = make_batch(sequences, rows)
        memory = table.take(batch.ids, axis=0)
        if settings.is_gated:
            memory *= located.take(batch.distance, axis=0, mode="clip")
            memory = np.tensordot(memory, project.T, axes=1)
        elif settings.learns_locations:
            memory += (located @ project.T).take(batch.distance, axis=0, mode="clip")
        trace = forward(weights, settings, project, memory, batch)
        logits[rows] = trace.logits
        if explain:
            padded = word_shares(trace, memory)
            for i, (row, length) in enumerate(zip(rows, batch.lengths, strict=True)):
                attention[row], shares[row] = trace.attention[:, i, :length], padded[i, :length]
    return Outputs(logits, attention, shares) if explain else Outputs(logits)
