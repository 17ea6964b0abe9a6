"""The heads of `heads.py` in NumPy, so that reading needs no torch. The shapes are as there."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray
from numpy.lib.stride_tricks import sliding_window_view

from sentihop.models.base.model import Weights
from sentihop.models.base.probabilities import log_probabilities
from sentihop.reviews.model.span_layout import ASPECT, FIRST, GAPS, LAST, MOST_STOPS, NEVER, WIDEST

LAYERS = ("roles", "parts", "kinds", "classifier", "asking", "pointer")


class FastSpans(NamedTuple):
    hidden: ndarray  # [S, H]
    log_odds: ndarray  # [S, kind], the logarithms of probabilities
    first: ndarray  # [S]
    last: ndarray  # [S]


def with_asking(weights: Weights) -> Weights:
    """A model that was saved without the head for requests finds none."""
    size = weights["classifier.weight"].shape[1]
    return {"asking.weight": np.zeros((1, size)), "asking.bias": np.array([-10.0])} | weights


class FastHeads:
    def __init__(self, weights: Weights) -> None:
        weights = with_asking(weights)
        self.widths = weights["widths"].astype(np.float32)
        self.layers = {
            name: [weights[f"{name}.{part}"].astype(np.float32) for part in ("weight", "bias")]
            for name in LAYERS
        }

    def spans(self, states: ndarray) -> FastSpans:
        count, widths = len(states), np.arange(WIDEST)
        opening, closing, within = np.split(self._linear("parts", states), 3, axis=1)
        hidden = _ahead(within).copy()  # [W, K, H]
        for width in range(1, WIDEST):  # several times faster than `cumsum` along this axis
            hidden[:, width] += hidden[:, width - 1]
        hidden /= (widths[:, None] + 1).astype(np.float32)
        for part in (opening[:, None], _ahead(closing), self.widths):
            hidden += part
        hidden = hidden.clip(min=0, out=hidden).reshape(count * WIDEST, -1)
        roles = _log_sigmoid(self._linear("roles", states)).reshape(count, 2, 3)
        edges = roles[:, None, :, FIRST] + _ahead(roles[:, :, LAST])
        logits = self._linear("kinds", hidden) + edges.reshape(-1, 2)
        first = np.arange(count).repeat(WIDEST)
        last = first + np.tile(widths, count)
        logits[last >= count] = NEVER
        return FastSpans(hidden, _log_sigmoid(logits), first, last.clip(max=count - 1))

    def labels(self, states: ndarray, first: ndarray, last: ndarray) -> ndarray:
        """[span, label], logits."""
        return _means(self._linear("classifier", states), first, last)

    def requests(self, states: ndarray, first: ndarray, last: ndarray) -> ndarray:
        """[opinion], logits."""
        return _means(self._linear("asking", states), first, last)[:, 0]

    def links(
        self, spans: FastSpans, opinions: ndarray, aspects: ndarray, stops: ndarray
    ) -> ndarray:
        """[O, aspect + 1]: log-probabilities of each opinion's aspect. The last is for none."""
        size = spans.hidden.shape[1]
        ends = np.cumsum([size, len(GAPS) + 1, 2 * MOST_STOPS + 1])
        pointed = self._linear("pointer", spans.hidden[opinions])
        query, by_gap, by_stops, none = np.split(pointed, ends, axis=1)
        first, last = spans.first[opinions, None], spans.last[opinions, None]
        after, before = spans.first[aspects] - last, spans.last[aspects] - first
        gaps = GAPS.searchsorted(after.clip(min=0) + before.clip(max=0))
        apart = (stops[spans.first[aspects]] - stops[first]).clip(-MOST_STOPS, MOST_STOPS)
        scores = query @ spans.hidden[aspects].T / size**0.5 + spans.log_odds[aspects, ASPECT]
        scores += np.take_along_axis(by_gap, gaps, axis=1)
        scores += np.take_along_axis(by_stops, apart + MOST_STOPS, axis=1)
        return log_probabilities(np.hstack([scores, none]))

    def _linear(self, name: str, rows: ndarray) -> ndarray:
        weight, bias = self.layers[name]
        return rows @ weight.T + bias


def _means(rows: ndarray, first: ndarray, last: ndarray) -> ndarray:
    """[span, column]: the mean of the rows of each span's words."""
    sums = np.zeros((len(rows) + 1, rows.shape[1]))
    rows.cumsum(axis=0, dtype=float, out=sums[1:])
    return ((sums[last + 1] - sums[first]) / (last + 1 - first)[:, None]).astype(np.float32)


def _log_sigmoid(logits: ndarray) -> ndarray:
    return -np.logaddexp(0, -logits)


def _ahead(rows: ndarray) -> ndarray:
    """[W, D] to [W, K, D]: for each word, its own row and the next ones."""
    padded = np.pad(rows, [(0, WIDEST - 1), (0, 0)])
    return sliding_window_view(padded, WIDEST, axis=0).swapaxes(1, 2)
