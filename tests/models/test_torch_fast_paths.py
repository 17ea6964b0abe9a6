"""The CNN's and the LSTMs' fast paths, against the readable networks."""

import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy

from sentihop.models.base.networks import weights_of
from sentihop.models.cnn.fast import FastConvolutional
from sentihop.models.cnn.network import Convolutional
from sentihop.models.lstm.network import Recurrent
from tests.models import toy

SHORTER_THAN_A_FILTER = [(1, 0, 0), (2, 0, 0), (1, 0, 0)]


def logits_and_gradient(network, weights, data):
    network.double().set_weights(weights)
    torch.manual_seed(0)  # the same dropout
    logits = network(network.tensors(toy.whole_batch(data.inputs)))
    cross_entropy(logits, torch.tensor(data.targets)).backward()
    slopes = {name: value.grad.to_dense().numpy() for name, value in network.named_parameters()}
    assert all(slope.any() for slope in slopes.values())
    return {"logits": logits.detach().numpy(), **slopes}


@pytest.mark.parametrize("variant", ["cnn", "cnn_glove"])
@pytest.mark.parametrize("convolution", ["narrow", "wide"])
@pytest.mark.parametrize(
    ("widths", "stride", "shapes"),
    [
        ([2, 3, 5], 1, toy.SHAPES),
        ([4, 1, 4], 2, toy.SHAPES),
        ([2], 3, toy.SHAPES),
        ([3, 5], 1, SHORTER_THAN_A_FILTER),
        ([3, 5], 4, SHORTER_THAN_A_FILTER),
        ([3], 1, [(6, 0, 0)]),
    ],
)
def test_the_fast_cnn_has_the_same_logits_and_gradient(
    variant, convolution, widths, stride, shapes, monkeypatch
):
    if convolution == "wide":  # many blocks, and so also the product that torch takes
        monkeypatch.setattr("sentihop.models.cnn.fast.BLOCK", 3)
    settings = toy.settings(variant, convolution=convolution, widths=widths, stride=stride)
    data = toy.training_data(shapes=shapes, dtype=np.float64)
    torch.manual_seed(1)
    readable = Convolutional(settings, data.inputs.vectors, 3)
    fast = FastConvolutional(settings, data.inputs.vectors, 3)
    weights = weights_of(readable)
    weights["bias"] += np.linspace(0.5, -0.1, len(weights["bias"]), dtype=np.float32)
    toy.assert_same_arrays(
        logits_and_gradient(fast, weights, data),
        logits_and_gradient(readable, weights, data),
        atol=1e-12,
    )


@pytest.mark.parametrize("variant", toy.LSTMS)
def test_trimming_changes_neither_an_lstms_logits_nor_its_gradient(variant):
    model = toy.random_model(variant)
    data = toy.training_data(shapes=[(9, 4, 5), (8, 2, 4), (1, 0, 1), (4, 3, 4)], dtype=np.float64)
    trimmed, whole = (
        logits_and_gradient(
            Recurrent(model.settings, data.inputs.vectors, 3, trim), model.weights, data
        )
        for trim in (True, False)
    )
    toy.assert_same_arrays(trimmed, whole, atol=1e-12)
