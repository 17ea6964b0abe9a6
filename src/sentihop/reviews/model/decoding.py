"""From the heads' scores to opinions: first all that are possible, and then those that are kept."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from sentihop.core.records import Opinion
from sentihop.core.spans import Span
from sentihop.models.base.model import Weights
from sentihop.models.base.probabilities import log_probabilities
from sentihop.reviews.model import COMPLAINT, LABELS, PRAISE
from sentihop.reviews.model.fast_heads import FastHeads
from sentihop.reviews.model.span_layout import ASPECT, NEVER, OPINION
from sentihop.reviews.model.windows import Window

FLOOR = 0.02  # a span that is less likely is never looked at
SECOND_ASPECT = 0.1  # an opinion gets a further aspect if it links to that with this probability


class Candidates(NamedTuple):
    """A window's O opinions and A aspects. Spans of one kind never overlap."""

    opinions: list[Span]  # in characters
    aspects: list[Span]
    opinion_odds: np.ndarray  # [O], probabilities
    aspect_odds: np.ndarray  # [A]
    links: np.ndarray  # [O, A + 1], of each aspect and lastly of none
    logits: np.ndarray  # [O, label]
    are_requests: np.ndarray  # [O]
    aspect_logits: np.ndarray  # [A, label]


class Found(NamedTuple):
    opinion: Span
    aspect: Span | None
    logits: np.ndarray
    confidence: float  # that these are the words, and this their aspect
    is_request: bool = False

    @property
    def label(self) -> str:
        return LABELS[self.logits.argmax()]


class Thresholds(NamedTuple):
    """From what on something is kept. A saved model that lacks the last ones has their defaults."""

    opinion: float = 0.3
    complaint: float = 0.2  # in place of `opinion`, for a negative one or a request
    named: float = 0.5  # that an opinion has an aspect at all
    aspect: float = 0.4  # of the support from which an aspect gets an opinion that is not sure
    # Of the odds of neutral. Given aspects often are that, and words that judge far more seldom.
    neutral: float = 1
    weighs_pairs: bool = False  # whether an aspect's own label has a say: see `_weighed_pairs`

    @classmethod
    def of(cls, weights: Weights) -> Self:
        return cls(*weights["thresholds"].tolist()) if "thresholds" in weights else cls()


def candidates(heads: FastHeads, states: np.ndarray, window: Window) -> Candidates:
    spans = heads.spans(states)
    odds, bounds = np.exp(spans.log_odds), np.column_stack([spans.first, spans.last])
    opinions, aspects = (np.array(_disjoint(odds[:, k], bounds), int) for k in (OPINION, ASPECT))
    words = spans.first[opinions], spans.last[opinions]
    aspect_logits = heads.labels(states, spans.first[aspects], spans.last[aspects])
    logits, are_requests = heads.labels(states, *words), heads.requests(states, *words) > 0
    logits[are_requests, LABELS.index(PRAISE)] = NEVER  # "Kindly improve" only sounds kind
    return Candidates(
        [window.characters_of(*bounds[at]) for at in opinions],
        [window.characters_of(*bounds[at]) for at in aspects],
        odds[opinions, OPINION],
        odds[aspects, ASPECT],
        np.exp(heads.links(spans, opinions, aspects, window.stops)),
        logits,
        are_requests,
        aspect_logits,
    )


def _disjoint(odds: np.ndarray, bounds: np.ndarray) -> list[int]:
    """The likeliest spans that share no word."""
    possible = np.flatnonzero(odds > FLOOR)
    taken, kept = set[int](), []
    for at in possible[np.argsort(-odds[possible], kind="stable")].tolist():
        if taken.isdisjoint(words := range(bounds[at, 0], bounds[at, 1] + 1)):
            taken.update(words)
            kept.append(at)
    return kept


def kept(windows: Sequence[Candidates], thresholds: Thresholds) -> list[Found]:
    """The opinions of a text's windows that pass the thresholds, in the text's order."""
    windows = [_with_neutral(window, thresholds.neutral) for window in windows]
    found = [
        Found(
            window.opinions[row],
            None if column is None else window.aspects[column],
            window.logits[row],
            float(window.opinion_odds[row] * window.links[row, -1 if column is None else column]),
            bool(window.are_requests[row]),
        )
        for window in windows
        if window.opinions
        for row, column in _pairs(window, thresholds)
    ]
    return sorted(found, key=lambda pair: (pair.opinion, pair.aspect or (0, 0)))


def as_opinions(text: str, found: Sequence[Found]) -> list[Opinion]:
    aspects: list[tuple[int | None, int | None]] = [f.aspect or (None, None) for f in found]
    return [Opinion(text, *a, f.label, *f.opinion) for a, f in zip(aspects, found, strict=True)]


def _with_neutral(window: Candidates, weight: float) -> Candidates:
    """A request stays as it is, since one for something new is no complaint."""
    shift = np.log([weight if label == "neutral" else 1 for label in LABELS])
    logits = window.logits.copy()
    logits[~window.are_requests] += shift
    return window._replace(logits=logits, aspect_logits=window.aspect_logits + shift)


def _pairs(window: Candidates, thresholds: Thresholds) -> list[tuple[int, int | None]]:
    """Each kept opinion's row, with its aspect's column or None."""
    is_complaint = (window.logits.argmax(axis=1) == LABELS.index(COMPLAINT)) | window.are_requests
    # A doubt about the label counts twice: a wrong label misleads more than a word too many.
    of_label = np.exp(2 * log_probabilities(window.logits).max(axis=1))
    sureness = window.opinion_odds * np.where(window.are_requests, 1, of_label)
    is_kept = sureness >= np.where(is_complaint, thresholds.complaint, thresholds.opinion)
    named = window.links[:, :-1]
    takes_aspect = is_kept & (named.sum(axis=1) >= thresholds.named)
    if thresholds.weighs_pairs:
        support = _weighed_pairs(window)
        is_supported = (support >= thresholds.aspect).any(axis=1)
        takes_aspect &= (sureness >= thresholds.opinion) | is_supported | window.are_requests
    else:
        support = np.outer(is_kept | ~is_complaint, window.aspect_odds)
    pairs = {(row, int(named[row].argmax())) for row in np.flatnonzero(takes_aspect).tolist()}
    for column in set(range(len(window.aspects))) - {column for _, column in pairs}:
        row = int((window.opinion_odds * named[:, column]).argmax())
        if named[row, column] >= SECOND_ASPECT and support[row, column] >= thresholds.aspect:
            pairs.add((row, column))
    unnamed = set(np.flatnonzero(is_kept).tolist()) - {row for row, _ in pairs}
    return [*pairs, *((row, None) for row in unnamed)]


def _weighed_pairs(window: Candidates) -> np.ndarray:
    """[O, A], from 0 to 1: the evidence that the aspect is judged as the opinion says.

    An event has no exact words, so no span of it is likely, though its aspect is plainly blamed.
    The powers are near those of a logistic regression on validation reviews.
    """
    labels = window.logits.argmax(axis=1)
    of_words = log_probabilities(window.logits).max(axis=1, keepdims=True)
    agreement = np.exp(of_words + log_probabilities(window.aspect_logits).T[labels])
    agreement[window.are_requests] = 1
    linked = window.opinion_odds[:, None] * window.links[:, :-1]
    return window.aspect_odds * linked**0.5 * agreement**1.5
