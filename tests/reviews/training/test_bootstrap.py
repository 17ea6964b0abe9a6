from math import inf, sqrt

import numpy as np
import pytest

from sentihop.reviews.training.bootstrap import difference, interval


def share(right, reviews):
    return np.array([(review < right, 1) for review in range(reviews)])


def test_the_interval_of_a_share_is_the_binomial_one():
    radius = 1.96 * 100 * sqrt(0.7 * 0.3 / 400)
    assert interval(share(280, 400)) == pytest.approx((70 - radius, 70 + radius), abs=0.5)


def test_a_difference_is_paired_by_review():
    found = difference(share(200, 400), share(220, 400))
    assert found.difference == 5
    assert found.error == pytest.approx(100 * sqrt(0.05 * 0.95 / 400), rel=0.1)


def test_too_few_reviews_show_no_difference():
    assert difference(share(0, 9), share(9, 9)).error == inf
