"""A linear SVM, one label against the rest. Each candidate C counts as one epoch."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from scipy import sparse
from scipy.special import log_softmax

from sentihop.models.base.model import Epoch, Inputs, Lesson, Model, Scores
from sentihop.models.svm.features import describe, lexicon_features
from sentihop.models.svm.lexicons import learn_directions, lexicons
from sentihop.models.svm.settings import FamilySettings


def fit(settings: FamilySettings, lesson: Lesson) -> Iterator[Epoch]:
    from sklearn.svm import LinearSVC  # a second of imports that prediction does without

    description = describe(lesson.inputs, settings.window)
    names = sorted(set().union(*description.ngrams))
    directions = learn_directions(lesson, description)
    features = _features(settings, lesson.inputs, _columns(names), directions)
    for cost in settings.costs:
        svm = LinearSVC(C=cost, dual=True, random_state=lesson.seed, max_iter=5000)
        svm.fit(features, lesson.targets)
        weight, bias = svm.coef_, svm.intercept_
        if lesson.classes == 2:  # scikit-learn then gives the second label's side only
            weight, bias = np.concatenate([-weight, weight]), np.concatenate([-bias, bias])
        weights = {
            "classifier.weight": np.ascontiguousarray(weight, np.float32),
            "classifier.bias": bias.astype(np.float32),
            "directions": directions,
        }
        log_probabilities = log_softmax(features @ weight.T + bias, axis=1)
        loss = -log_probabilities[np.arange(len(lesson.targets)), lesson.targets].mean()
        yield Epoch(float(loss), Model(settings, weights, names))


def predict(model: Model, inputs: Inputs, explain: bool = False) -> Scores:
    weights = model.weights
    features = _features(model.settings, inputs, _columns_of(model), weights["directions"])
    return Scores(features @ weights["classifier.weight"].T + weights["classifier.bias"])


def _columns(names: list[str]) -> dict[str, int]:
    return {name: column for column, name in enumerate(names)}


@lru_cache(maxsize=1)  # building it takes as long as a hundred predictions
def _columns_of(model: Model) -> dict[str, int]:
    return _columns(model.names)


def _features(
    settings: FamilySettings, inputs: Inputs, column_of: dict[str, int], directions: np.ndarray
) -> sparse.csr_matrix:
    description = describe(inputs, settings.window)
    # Sorted, since a set's order differs between processes, and the sums would follow it.
    rows = [sorted([column_of[n] for n in own if n in column_of]) for own in description.ngrams]
    columns = np.array([column for row in rows for column in row], np.int32)
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    ngrams = sparse.csr_matrix((np.ones(len(columns)), columns, ends), (len(rows), len(column_of)))
    dense = lexicon_features(description, lexicons(inputs, directions))
    return sparse.hstack([ngrams, sparse.csr_matrix(dense)], format="csr")
