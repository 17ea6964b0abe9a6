"""Which of a window's possible opinions are kept, and how their thresholds are chosen."""

import numpy as np
import pytest

from sentihop.reviews.model.decoding import Candidates, Thresholds, kept
from sentihop.reviews.model.scores import OpinionScores
from sentihop.reviews.training.fitting.run import NOISE, USUAL, best_thresholds

BLAMED, PRAISED, UNSURE = [5.0, 0, 0], [0, 0, 5.0], [0.1, 0, 0]  # logits


def window(opinions, aspects, links, requests=()):
    """Opinions and aspects are pairs of odds and logits. A span starts at its number."""

    def parts(pairs):
        odds, logits = [odds for odds, _ in pairs], [logits for _, logits in pairs]
        return (
            [(at, at + 1) for at in range(len(pairs))],
            np.array(odds),
            np.reshape(logits, (-1, 3)),
        )

    (words, word_odds, logits), (names, odds, labels) = parts(opinions), parts(aspects)
    asks = np.isin(range(len(words)), requests)
    return [Candidates(words, names, word_odds, odds, np.array(links), logits, asks, labels)]


def triplets(windows, thresholds):
    found = kept(windows, thresholds)
    return [(one.aspect and one.aspect[0], one.opinion[0], one.label) for one in found]


@pytest.mark.parametrize("thresholds", [Thresholds(), USUAL])
def test_one_opinion_can_have_two_aspects_and_a_doubtful_complaint_is_dropped(thresholds):
    opinions, aspects = [(0.9, PRAISED), (0.4, UNSURE)], [(0.9, PRAISED), (0.8, PRAISED)]
    windows = window(opinions, aspects, [[0.5, 0.45, 0.05], [0.1, 0.1, 0.8]])
    assert triplets(windows, thresholds) == [(0, 0, "positive"), (1, 0, "positive")]


@pytest.mark.parametrize(
    ("odds", "aspect", "expected", "as_first_saved"),
    [
        (0.05, BLAMED, [(0, 0, "negative")], []),  # an event, whose exact words are unsure
        (0.05, PRAISED, [], []),
        (0.3, PRAISED, [(None, 0, "negative")], [(0, 0, "negative")]),
        (0.9, PRAISED, [(0, 0, "negative")], [(0, 0, "negative")]),  # "lovely but small"
    ],
)
def test_an_aspects_own_label_decides_a_weak_complaint(odds, aspect, expected, as_first_saved):
    windows = window([(odds, BLAMED)], [(0.8, aspect)], [[0.9, 0.1]])
    assert triplets(windows, USUAL) == expected
    saved = Thresholds.of({"thresholds": np.array([0.4, 0.17, 0.5, 0.4])})
    assert triplets(windows, saved) == as_first_saved


def test_a_weak_complaint_keeps_an_aspect_that_a_sure_one_has_too():
    windows = window([(0.9, BLAMED), (0.3, BLAMED)], [(0.8, BLAMED)], [[0.9, 0.1]] * 2)
    assert triplets(windows, USUAL) == [(0, 0, "negative"), (0, 1, "negative")]


def test_a_request_keeps_its_aspect_whatever_the_label_of_that():
    windows = window([(0.2, UNSURE)], [(0.1, PRAISED)], [[0.9, 0.1]], requests=[0])
    assert triplets(windows, USUAL) == [(0, 0, "negative")]


def test_less_weight_for_neutral_makes_a_doubtful_opinion_a_complaint_but_no_request():
    logits = np.log([[0.4, 0.55, 0.05], [0.05, 0.9, 0.05], [0.4, 0.55, 0.05]])
    windows = window([(1, row) for row in logits], [], np.ones((3, 1)), requests=[2])
    before = Thresholds.of({"thresholds": np.array([0.2, 0.2, 0.5, 0.4])})  # saved without it
    assert [found.label for found in kept(windows, before)] == ["neutral"] * 3
    after = kept(windows, before._replace(neutral=0.4))
    assert [found.label for found in after] == ["negative", "neutral", "neutral"]


@pytest.mark.parametrize(("gain", "chosen"), [(NOISE / 2, USUAL.opinion), (2 * NOISE, 0.6)])
def test_a_threshold_moves_only_for_a_clear_gain(gain, chosen):
    def score(thresholds):
        return OpinionScores(*[50 + gain * (thresholds.opinion == 0.6)] * 5)

    assert best_thresholds(score, USUAL) == USUAL._replace(opinion=chosen)
