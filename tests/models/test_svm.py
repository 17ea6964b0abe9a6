import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge
from sklearn.svm import LinearSVC

from sentihop.core.sequences import Sequences
from sentihop.models.base.model import Inputs, TrainingData
from sentihop.models.svm.features import (
    RIDGE,
    SCOPES,
    describe,
    learn_directions,
    lexicon_features,
    lexicons,
)
from sentihop.models.svm.model import fit, predict
from tests.models import toy

WORDS = ["great", "food", "but", "the", "wine", "list", "was", "not", "very", "good", ".", "sad"]
# Edges from "wine list": the, was 1; but, not, good, "." and food 2; great, very 3; sad 4.
HEADS = np.array([1, 6, 6, 5, 5, 6, 6, 6, 9, 6, 6, 8])


def example(heads=None):
    sequences = Sequences.from_words([WORDS], [4], [6], ["", *WORDS])
    vectors = np.random.default_rng(0).normal(size=(13, 3)).astype(np.float32)
    return Inputs(sequences, vectors, heads)


def ngrams(kind, heads=None):
    (own,) = describe(example(heads), 2).ngrams
    return {n.removeprefix(f"{kind} ") for n in own if n.startswith(f"{kind} ")}


def test_the_ngrams_of_a_worked_example():
    sentence = {"great", "food", "but", "the", "was", "not", "not_very", "not_good", ".", "sad"}
    assert ngrams("sentence") == sentence
    assert ngrams("aspect") == {"wine", "list"}
    assert ngrams("window") == {"but", "the", "was", "not"}
    assert ngrams("clause") == {"but", "the", "was", "not", "not_very", "not_good"}
    assert ngrams("bigram") == {f"{WORDS[i]} {WORDS[i + 1]}" for i in range(11)}
    around = {"the <aspect>", "<aspect> was", "but the <aspect>", "<aspect> was not"}
    assert ngrams("around") == around


def test_parse_features_reach_three_edges_and_need_a_parse():
    assert ngrams("parse", [HEADS]) == ngrams("sentence") - {"sad"}
    assert ngrams("parse") == set()


def test_negation_reaches_four_words():
    words = ["x", "never", "a", "b", "c", "d", "e"]
    inputs = Inputs(Sequences.from_words([words], [0], [1], ["", *words]), np.zeros((8, 1)))
    assert describe(inputs, 2).sign.tolist() == [1, 1, -1, -1, -1, -1, 1]


def test_negation_does_not_run_on_into_the_next_example():
    sequences = Sequences.from_words([["x", "not"], ["x", "x"]], [0, 0], [1, 1], ["", "x", "not"])
    assert describe(Inputs(sequences, np.zeros((3, 1))), 2).sign.tolist() == [1, 1, 1, 1]


def test_the_lexicon_features_of_a_worked_example():
    scores = {"great": 3.0, "good": 2.0, "wine": 0.5, "sad": -1.0}
    lexicon = np.array([[scores.get(word, 0)] for word in ["", *WORDS]])
    features = lexicon_features(describe(example(), 2), lexicon).reshape(3, len(SCOPES))
    found = dict(zip(SCOPES, features.T, strict=True))
    near = [3 * 0.85**4, -2 * 0.85**4, -(0.85**6)]
    assert_allclose(found["sentence"], [np.arcsinh(3 - 2 - 1), 3, -2])
    assert_allclose(found["aspect"], [np.arcsinh(0.5), 0.5, 0])
    assert_allclose(found["clause"], [np.arcsinh(-2), 0, -2])
    assert_allclose(found["window"], 0)
    assert_allclose(found["nearness"], [np.arcsinh(sum(near)), max(near), min(near)])


def test_the_lexicons_are_vaders_and_a_ridge_regression_on_it():
    inputs = example()
    directions = learn_directions(TrainingData(inputs, np.array([0]), 2, 0), describe(inputs, 2))
    vader = lexicons(inputs, directions)[:, 0]
    assert vader[[1, 2, 12]].tolist() == [3.1 / 4, 0, -2.1 / 4]  # great, food, sad
    context = [1, 2, 3, 4, 7, 8, 9, 10, 11, 12]
    nearness = 0.85 ** np.array([4, 3, 2, 1, 1, 2, 3, 4, 5, 6])
    ridge = Ridge(RIDGE, fit_intercept=False)
    ridge.fit(inputs.vectors[context], vader[context], sample_weight=np.log1p(nearness))
    assert_allclose(directions[:, 0], ridge.coef_, rtol=1e-4)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_stored_weights_give_scikit_learns_decision_function(classes):
    data, unseen, settings = toy.training_data(classes), toy.inputs(seed=1), toy.settings("svm")
    models = [epoch.model for epoch in fit(settings, data)]

    def rows(inputs):
        scores = lexicons(inputs, models[0].weights["directions"])
        description = describe(inputs, settings.window)
        return [
            dict.fromkeys(own, 1) | {f"#{i}": x for i, x in enumerate(dense)}
            for own, dense in zip(
                description.ngrams, lexicon_features(description, scores), strict=True
            )
        ]

    vectorizer = DictVectorizer(sparse=False).fit(rows(data.inputs))
    for cost, model in zip(settings.costs, models, strict=True):
        svm = LinearSVC(C=cost, dual=True, random_state=0, max_iter=5000)
        svm.fit(vectorizer.transform(rows(data.inputs)), data.targets)
        expected = svm.decision_function(vectorizer.transform(rows(unseen)))
        if classes == 2:
            expected = np.column_stack([-expected, expected])
        assert_allclose(predict(model, unseen).logits, expected, atol=1e-5)
