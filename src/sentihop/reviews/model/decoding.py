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
    """The probabilities from which something is kept, and a weight. Validation chooses them."""

    opinion: float = 0.3
    complaint: float = 0.2  # in place of `opinion`, for a negative one or a request
    named: float = 0.5  # that an opinion has an aspect at all
    aspect: float = 0.4  # from which an aspect adds its likeliest opinion, unless a complaint
    # Of the odds of neutral. Given aspects often are that, and words that judge far more seldom.
    neutral: float = 1

    @classmethod
    def of(cls, weights: Weights) -> Self:
        return cls(*weights["thresholds"].tolist()) if "thresholds" in weights else cls()


def candidates(heads: FastHeads, states: np.ndarray, window: Window) -> Candidates:
    spans = heads.spans(states)
    odds, bounds = np.exp(spans.log_odds), np.column_stack([spans.first, spans.last])
    opinions, aspects = (np.array(_disjoint(odds[:, k], bounds), int) for k in (OPINION, ASPECT))
    words = spans.first[opinions], spans.last[opinions]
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
    logits = window.logits.copy()
    logits[~window.are_requests, LABELS.index("neutral")] += np.log(weight)
    return window._replace(logits=logits)


def _pairs(window: Candidates, thresholds: Thresholds) -> list[tuple[int, int | None]]:
    """Each kept opinion's row, with its aspect's column or None."""
    is_complaint = (window.logits.argmax(axis=1) == LABELS.index(COMPLAINT)) | window.are_requests
    # A doubt about the label counts twice: a wrong label misleads more than a word too many.
    of_label = np.exp(2 * log_probabilities(window.logits).max(axis=1))
    sureness = window.opinion_odds * np.where(window.are_requests, 1, of_label)
    is_kept = sureness >= np.where(is_complaint, thresholds.complaint, thresholds.opinion)
    named = window.links[:, :-1]
    pairs = {
        (row, int(named[row].argmax()))
        for row in np.flatnonzero(is_kept & (named.sum(axis=1) >= thresholds.named)).tolist()
    }
    likely = set(np.flatnonzero(window.aspect_odds >= thresholds.aspect).tolist())
    for column in likely - {column for _, column in pairs}:
        row = int((window.opinion_odds * named[:, column]).argmax())
        if named[row, column] >= SECOND_ASPECT and (is_kept[row] or not is_complaint[row]):
            pairs.add((row, column))
    unnamed = set(np.flatnonzero(is_kept).tolist()) - {row for row, _ in pairs}
    return [*pairs, *((row, None) for row in unnamed)]
