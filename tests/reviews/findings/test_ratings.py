import numpy as np
import pytest
from scipy import sparse

from sentihop.reviews.findings.counts import ratings
from sentihop.reviews.outputs.terminal import describe_summary
from tests.reviews.findings.made_up import summary_of


def costs_of(stars, complaints):
    none = sparse.csc_array(complaints.shape, dtype=int)
    return ratings.costs(stars, sparse.csc_array(complaints.astype(int)), none)


@pytest.mark.slow
def test_intervals_hold_the_planted_costs_though_complaints_come_together():
    rng, planted, held = np.random.default_rng(0), np.array([1.5, 0, 0.5]), []
    for _ in range(100):
        complaints = rng.random((400, 3)) < 0.1
        complaints[:, 1] |= complaints[:, 0] & (rng.random(400) < 0.7)
        noise = rng.normal(size=400) * (0.5 + complaints[:, 0])
        found = costs_of(4.5 - complaints @ planted + noise, complaints)
        held += [found[at].low <= cost <= found[at].high for at, cost in enumerate(planted)]
    assert 0.92 <= np.mean(held) <= 0.99


def test_a_rare_theme_and_two_that_only_come_together_have_no_cost():
    rng = np.random.default_rng(0)
    complaints = (rng.random((300, 3)) < [0.3, 0.3, 0.01])[:, [0, 0, 1, 2]]
    assert list(costs_of(rng.normal(size=300), complaints)) == [2]


def test_a_usual_column_gives_costs_and_agreement_unless_it_is_ignored():
    kinds = {"The tea was cold. It sucks.": 2, "The jam was old.": 4, "It great.": 5, "Hm.": 5}
    reviews = [{"text": text, "Stars": stars} for text, stars in kinds.items()] * 12
    summary = summary_of([*reviews, {"text": "The tea was cold.", "Stars": "?"}])
    assert [theme.cost.value for theme in summary.themes] == pytest.approx([3, 1])
    assert summary.agreement.levels == [(2, 12, 12, 0), (4, 12, 12, 0), (5, 24, 0, 12)]
    assert summary.agreement.correlation == pytest.approx(8 / 9)
    assert "an association" in describe_summary(summary, 5)
    assert summary_of(reviews, rating="").agreement is None
