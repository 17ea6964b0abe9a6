"""From the states of a window's words to its spans, their labels, and each opinion's aspect.

Every span of up to WIDEST words is scored as an aspect and as an opinion, much as in Span-ASTE
(Xu et al. 2021). W words, K widths, H hidden units, S = W × K spans, O opinions.
Training uses these heads, and reading those of `fast_heads.py`.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, pad

from sentihop.models.base.model import Weights
from sentihop.reviews.model import LABELS
from sentihop.reviews.model.fast_heads import with_asking
from sentihop.reviews.model.span_layout import ASPECT, FIRST, GAPS, LAST, MOST_STOPS, NEVER, WIDEST

HIDDEN = 192


class Spans(NamedTuple):
    """Span number `first * WIDEST + last - first` is that of the words `first` to `last`."""

    roles: Tensor  # [W, kind, role], logits
    hidden: Tensor  # [S, H]
    logits: Tensor  # [S, kind]
    first: Tensor  # [S]
    last: Tensor  # [S]


class Heads(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.roles = nn.Linear(size, 2 * 3)
        self.parts = nn.Linear(size, 3 * HIDDEN)
        self.widths = nn.Parameter(torch.zeros(WIDEST, HIDDEN))
        self.kinds = nn.Linear(HIDDEN, 2)
        self.classifier = nn.Linear(size, len(LABELS))
        self.asking = nn.Linear(size, 1)
        self.pointer = nn.Linear(HIDDEN, HIDDEN + len(GAPS) + 1 + 2 * MOST_STOPS + 1 + 1)
        nn.init.constant_(self.roles.bias, -3)  # about one word in twenty has each role
        nn.init.constant_(self.asking.bias, -3)

    def trained(self) -> dict[str, nn.Parameter]:
        """The parameters that training changes. A bundle holds no others."""
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    @torch.no_grad()
    def restore(self, weights: Weights) -> None:
        weights = with_asking(weights)
        for name, weight in self.trained().items():
            weight.copy_(torch.tensor(weights[name]).view_as(weight))

    def spans(self, states: Tensor) -> Spans:
        count = len(states)
        roles = self.roles(states).view(count, 2, 3)
        opening, closing, within = self.parts(states).chunk(3, dim=1)
        widths = torch.arange(WIDEST, device=states.device)
        means = _ahead(within).cumsum(dim=1) / (widths[:, None] + 1)
        hidden = torch.relu(opening[:, None] + _ahead(closing) + means + self.widths)  # [W, K, H]
        edges = logsigmoid(roles)
        logits = self.kinds(hidden) + edges[:, None, :, FIRST] + _ahead(edges[:, :, LAST])
        first = torch.arange(count, device=states.device)[:, None].expand(-1, WIDEST)
        logits = logits.masked_fill((first + widths >= count)[..., None], NEVER)
        last = (first + widths).clamp(max=count - 1)
        return Spans(roles, *(part.flatten(0, 1) for part in (hidden, logits, first, last)))

    def labels(self, states: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """[span, label]: the mean of the logits of the words of an opinion, or of an aspect."""
        return _means(self.classifier(states), first, last)

    def requests(self, states: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """[opinion]: likewise, the logit of its asking for something."""
        return _means(self.asking(states), first, last)[:, 0]

    def links(self, spans: Spans, opinions: Tensor, aspects: Tensor, stops: Tensor) -> Tensor:
        """[O, aspect + 1]: log-probabilities of each opinion's aspect. The last is for none."""
        sizes = [HIDDEN, len(GAPS) + 1, 2 * MOST_STOPS + 1, 1]
        query, by_gap, by_stops, none = self.pointer(spans.hidden[opinions]).split(sizes, dim=1)
        first, last = spans.first[opinions, None], spans.last[opinions, None]
        after, before = spans.first[aspects] - last, spans.last[aspects] - first
        bounds = torch.tensor(GAPS.tolist(), device=first.device)
        gaps = torch.bucketize(after.clamp(min=0) + before.clamp(max=0), bounds)
        apart = (stops[spans.first[aspects]] - stops[first]).clamp(-MOST_STOPS, MOST_STOPS)
        scores = query @ spans.hidden[aspects].T / HIDDEN**0.5
        scores = scores + by_gap.gather(1, gaps) + by_stops.gather(1, apart + MOST_STOPS)
        scores = scores + logsigmoid(spans.logits[aspects, ASPECT])
        return torch.cat([scores, none], dim=1).log_softmax(dim=1)


def _means(rows: Tensor, first: Tensor, last: Tensor) -> Tensor:
    sums = pad(rows.cumsum(dim=0), (0, 0, 1, 0))
    return (sums[last + 1] - sums[first]) / (last + 1 - first)[:, None]


def _ahead(rows: Tensor) -> Tensor:
    """[W, ...] to [W, K, ...]: for each word, its own row and the next ones."""
    return pad(rows, (0, 0, 0, WIDEST - 1)).unfold(0, WIDEST, 1).transpose(1, 2)
