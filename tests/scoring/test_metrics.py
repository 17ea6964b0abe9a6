import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import f1_score

from sentihop.scoring.metrics import (
    aspect_robustness,
    calibration_error,
    confusion_matrix,
    macro_f1,
)


def test_macro_f1_counts_a_label_that_is_never_predicted():
    # F1 is 2·3 / (2·3 + 1) for label 0, and 0 for label 1.
    assert macro_f1(confusion_matrix([0, 0, 0, 1], [0, 0, 0, 0], 2)) == pytest.approx(
        100 * (6 / 7 + 0) / 2
    )


@pytest.mark.parametrize("seed", range(5))
def test_macro_f1_agrees_with_scikit_learn_where_a_label_never_occurs(seed):
    expected, predicted = np.random.default_rng(seed).integers(3, size=(2, 12))
    theirs = 100 * f1_score(expected, predicted, average="macro", zero_division=0)
    assert macro_f1(confusion_matrix(expected, predicted, 4)) == pytest.approx(theirs)


def test_calibration_error_agrees_with_scikit_learns_curve():
    random = np.random.default_rng(0)
    confidence = random.random(500)
    right = random.random(500) < confidence**2
    accuracy, mean_confidence = calibration_curve(right, confidence, n_bins=10)
    sizes, _ = np.histogram(confidence, bins=10, range=(0, 1))
    expected = 100 * np.average(abs(accuracy - mean_confidence), weights=sizes)
    assert calibration_error(right, confidence) == pytest.approx(expected)


def test_certainty_falls_in_the_last_bin():
    # In one bin, confidence of 1.0 and 0.9 meets an accuracy of 0.5; in two it would give 55.
    assert calibration_error([False, True], [1.0, 0.9]) == pytest.approx(45)


def test_one_wrong_rewording_fails_its_whole_group():
    right = [True, True, False, True, True, False, False]
    assert aspect_robustness(right, list("abacbdd")) == 50  # b and c of a, b, c, d
