"""Every example gets the training split's commonest label, with its share as the probability."""

from collections.abc import Iterator

import numpy as np

from sentihop.core.settings import Settings
from sentihop.models.base.model import Epoch, Inputs, Model, Outputs, TrainingData


def fit(settings: Settings, data: TrainingData) -> Iterator[Epoch]:
    shares = np.bincount(data.targets, minlength=data.classes) / len(data.targets)
    logits = np.log(shares).astype(np.float32)
    yield Epoch(-float(shares @ logits), Model(settings, {"classifier.bias": logits}))


def predict(model: Model, inputs: Inputs, explain: bool = False) -> Outputs:
    return Outputs(np.tile(model.weights["classifier.bias"], (len(inputs), 1)))
