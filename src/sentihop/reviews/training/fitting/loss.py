"""How far the heads are from a batch's targets."""

from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss
from torch.nn.functional import cross_entropy, pad

from sentihop.reviews.model import LABELS, PRAISE
from sentihop.reviews.model.heads import Heads, Spans
from sentihop.reviews.model.span_layout import NEVER, WITHIN
from sentihop.reviews.training.fitting.targets import Targets

ROLES_WEIGHT = 0.3  # a word's three roles only help the spans along
REQUEST_WEIGHT = 2.0  # most requests in training are written, and real ones look less sure
_summed = partial(binary_loss, reduction="sum")


def loss_of(heads: Heads, states: Tensor, targets: Targets[Tensor]) -> Tensor:
    """Summed over the windows. `states` has those of all their words."""
    firsts, lasts, labels = targets.labels
    of_labels = cross_entropy(heads.labels(states, firsts, lasts), labels, reduction="none")
    firsts, lasts, are_requests = targets.requests
    emphasis = torch.where(are_requests > 0, REQUEST_WEIGHT, 1)
    of_requests = _summed(heads.requests(states, firsts, lasts), are_requests.float(), emphasis)
    spans = heads.spans(states)
    is_torn = targets.windows[spans.first] != targets.windows[spans.last]
    spans = spans._replace(logits=spans.logits.masked_fill(is_torn[:, None], NEVER))
    of_spans = _spans_loss(spans, targets, _trust(heads, states, targets))
    of_links = _links_loss(heads, spans, targets)
    return of_labels @ targets.label_weights + of_requests + of_spans + of_links


@torch.no_grad()
def _trust(heads: Heads, states: Tensor, targets: Targets[Tensor]) -> Tensor:
    """[word, kind]: how much it counts that the word is in no marked span.

    In a doubtful sentence that is little, unless the model takes the word for praise.
    """
    praise = heads.classifier(states).softmax(dim=1)[:, LABELS.index(PRAISE)]
    return targets.is_taught * (praise + targets.doubts * (1 - praise))[:, None]


def _spans_loss(spans: Spans, targets: Targets[Tensor], trust: Tensor) -> Tensor:
    is_span = targets.spans > 0
    emphasis = targets.spans.where(is_span, trust[spans.first].maximum(trust[spans.last]))
    of_words = trust.maximum(targets.roles[:, :, WITHIN])
    of_roles = _summed(spans.roles, targets.roles, of_words[..., None])
    return _summed(spans.logits, is_span.float(), emphasis) + ROLES_WEIGHT * of_roles


def _links_loss(heads: Heads, spans: Spans, targets: Targets[Tensor]) -> Tensor:
    """An opinion chooses among all spans of its own window, and none."""
    (opinions, aspects), windows = targets.links, targets.windows[spans.first]
    every = torch.arange(len(windows), device=windows.device)
    links = heads.links(spans, opinions, every, targets.stops)
    links = links.masked_fill(pad(windows[opinions, None] != windows, (0, 1)), 2 * NEVER)
    return cross_entropy(links, aspects % links.shape[1], reduction="sum")
