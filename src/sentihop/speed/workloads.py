"""The work that the benchmark times, each beside its baseline."""

from collections.abc import Sequence

import numpy as np

from sentihop.inference.predictor import Predictor
from sentihop.models.base.model import Lesson
from sentihop.models.base.probabilities import log_probabilities
from sentihop.models.memnet import model as memnet
from sentihop.models.memnet.network import MemNet
from sentihop.models.registry import family_of
from sentihop.records import Example
from sentihop.speed.baseline import fit_plain, predict_plain
from sentihop.speed.race import Race
from sentihop.text.tokenizer import Tokenizer
from sentihop.training.dataset import Dataset
from sentihop.training.run import Plan


def training(dataset: Dataset, plans: Sequence[Plan], rounds: int) -> Race:
    """Every epoch of each plan, one run after another, with no scoring on either side."""
    runs = [(plan, _lesson(dataset, plan)) for plan in plans]

    def baseline() -> list[float]:
        return [e.loss for p, lesson in runs for e in fit_plain(p.variant, p.settings, lesson)]

    def ours() -> list[float]:
        return [e.loss for p, lesson in runs for e in family_of(p.variant).fit(p.settings, lesson)]

    return Race(baseline, ours, rounds)


def memnet_prediction(dataset: Dataset, plan: Plan, rounds: int) -> Race:
    """From the training split's token ids to probabilities. Ours folds the network each time."""
    lesson = _lesson(dataset, plan)
    model = next(family_of(plan.variant).fit(plan.settings, lesson)).model
    network = MemNet(model.settings, lesson.inputs.vectors, lesson.classes)
    network.set_weights(model.weights)
    return Race(
        lambda: predict_plain(network, lesson.inputs, model.settings.batch_size),
        lambda: np.exp(log_probabilities(memnet.predict(model, lesson.inputs).logits)),
        rounds,
    )


def text_to_label(predictor: Predictor, examples: Sequence[Example], rounds: int) -> Race:
    """One aspect of each text, since ours would tokenize a text once for all of its aspects."""
    spans = {e.text: (e.start or 0, e.end or 0) for e in examples}
    tokenizer = Tokenizer(predictor.bundle.config.tokenizer.language).spacy
    return Race(
        lambda: sum(map(len, tokenizer.pipe(spans))),
        lambda: [prediction.label for prediction in predictor.predict_many(spans.items())],
        rounds,
    )


def _lesson(dataset: Dataset, plan: Plan) -> Lesson:
    return Lesson(*dataset.splits["train"], len(dataset.labels), plan.seed)
