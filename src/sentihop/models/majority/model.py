"""Every example gets the training split's commonest label, with its share as the probability."""

from collections.abc import Iterator

import numpy as np

from sentihop.models.base.model import Epoch, Inputs, Lesson, Model, Scores
from sentihop.models.majority.settings import FamilySettings


def fit(settings: FamilySettings, lesson: Lesson) -> Iterator[Epoch]:
    shares = np.bincount(lesson.targets, minlength=lesson.classes) / len(lesson.targets)
    logits = np.log(shares).astype(np.float32)
    yield Epoch(-float(shares @ logits), Model(settings, {"classifier.bias": logits}))


def predict(model: Model, inputs: Inputs, explain: bool = False) -> Scores:
    return Scores(np.tile(model.weights["classifier.bias"], (len(inputs), 1)))
