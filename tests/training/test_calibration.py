import numpy as np
import pytest
from scipy.special import log_softmax, softmax
from sklearn.metrics import log_loss

from sentihop.models.base.probabilities import fit_temperature, log_probabilities, mean_loss


@pytest.mark.parametrize("temperature", [0.4, 1, 6])
def test_it_finds_the_temperature_that_the_labels_were_drawn_at(temperature):
    random = np.random.default_rng(0)
    logits = random.normal(scale=2, size=(3000, 3))
    targets = (logits + random.gumbel(size=logits.shape)).argmax(axis=1)  # draws from the softmax
    assert fit_temperature(logits * temperature, targets) == pytest.approx(temperature, rel=0.07)


def test_it_is_bounded_when_all_answers_are_right_or_all_are_wrong():
    assert fit_temperature(np.eye(2), np.array([0, 1])) == pytest.approx(1 / 8)
    assert fit_temperature(np.eye(2), np.array([1, 0])) == pytest.approx(32)


def test_the_loss_is_scikit_learns_and_large_logits_do_not_overflow():
    logits, targets = np.random.default_rng(0).normal(size=(9, 3)), np.arange(9) % 3
    assert mean_loss(logits, targets) == pytest.approx(log_loss(targets, softmax(logits, axis=1)))
    assert log_probabilities(logits * 1e4) == pytest.approx(log_softmax(logits * 1e4, axis=1))
