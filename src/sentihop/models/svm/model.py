"""A linear SVM, one label against the rest. Each candidate C counts as one epoch."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.special import log_softmax

from sentihop.models.base.model import Epoch, Inputs, Lesson, Model, Scores
from sentihop.models.svm.features import describe, lexicon_features
from sentihop.models.svm.lexicons import learn_directions, lexicons
from sentihop.models.svm.settings import FamilySettings


def fit(settings: FamilySettings, lesson: Lesson) -> Iterator[Epoch]:
    from sklearn.svm import LinearSVC  # a second of imports that prediction does without

    descriptions = describe(lesson.inputs, settings.window)
    names = sorted({ngram for description in descriptions for ngram in description.ngrams})
    directions = learn_directions(lesson, descriptions)
    features = _features(settings, lesson.inputs, names, directions)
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
    features = _features(model.settings, inputs, model.names, weights["directions"])
    return Scores(features @ weights["classifier.weight"].T + weights["classifier.bias"])


def _features(
    settings: FamilySettings, inputs: Inputs, names: list[str], directions: np.ndarray
) -> sparse.csr_matrix:
    descriptions = describe(inputs, settings.window)
    column_of = {name: column for column, name in enumerate(names)}
    rows = [[column_of[n] for n in d.ngrams if n in column_of] for d in descriptions]
    columns = np.array([column for row in rows for column in row], np.int32)
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    ngrams = sparse.csr_matrix((np.ones(len(columns)), columns, ends), (len(rows), len(names)))
    scores = lexicons(inputs, directions)
    dense = np.stack([lexicon_features(d, scores).ravel() for d in descriptions])
    return sparse.hstack([ngrams, sparse.csr_matrix(dense)], format="csr")
