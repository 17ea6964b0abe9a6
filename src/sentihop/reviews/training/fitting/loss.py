"""What a window should give, and how far the heads are from it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss
from torch.nn.functional import cross_entropy

from sentihop.core.spans import Span
from sentihop.reviews.model import LABELS, PRAISE
from sentihop.reviews.model.heads import Heads, Spans
from sentihop.reviews.model.span_layout import ASPECT, FIRST, LAST, OPINION, WITHIN, span_number
from sentihop.reviews.model.windows import Window
from sentihop.reviews.training.fitting.lessons import Lesson

ROLES_WEIGHT = 0.3  # a word's three roles only help the spans along
REQUEST_WEIGHT = 2.0  # the written sentences alone show requests, and real ones look less sure
# Of each label in a corpus that teaches labels alone. MAMS has far more neutral than reviews do.
GIVEN_WEIGHTS = (1.0, 0.75, 1.0)
_NUMBERS: dict[str | None, int] = {label: number for number, label in enumerate(LABELS)}


class Target(NamedTuple):
    """Spans are a first and a last word. An aspect may stand in another window."""

    aspect: Span | None
    opinion: Span | None
    label: int | None  # None where annotators disagreed
    is_request: bool | None  # None where the marks do not tell


class MarkedWindow(NamedTuple):
    window: Window
    targets: list[Target]
    lesson: Lesson


def marked_windows(windows: Sequence[Window], lesson: Lesson) -> Iterator[MarkedWindow]:
    for window in windows:
        targets = [
            Target(
                _words(window, *opinion.span),
                _words(window, *opinion.word_span),
                _NUMBERS.get(opinion.label),
                lesson.is_request(opinion),
            )
            for opinion in lesson.opinions
        ]
        yield MarkedWindow(window, [t for t in targets if t.aspect or t.opinion], lesson)


def _words(window: Window, start: int | None, end: int | None) -> Span | None:
    return None if start is None or end is None else window.words_of(start, end)


def loss_of(heads: Heads, states: Tensor, marked: MarkedWindow, weights: Tensor) -> Tensor:
    """Summed over the window. `weights` has one for each label."""
    judged = [
        (*span, target.label)
        for target in marked.targets
        for span in (target.aspect, target.opinion)
        if span and target.label is not None
    ]
    firsts, lasts, labels = _columns(judged, 3, states.device)
    logits = heads.labels(states, firsts, lasts)
    if not marked.lesson.marks_aspects:
        return cross_entropy(logits, labels, logits.new_tensor(GIVEN_WEIGHTS), reduction="sum")
    total = cross_entropy(logits, labels, weights, reduction="sum")
    known = [
        (*t.opinion, t.is_request) for t in marked.targets if t.opinion and t.is_request is not None
    ]
    firsts, lasts, are_requests = _columns(known, 3, states.device)
    asking = heads.requests(states, firsts, lasts)
    total = total + binary_loss(
        asking, are_requests.float(), pos_weight=asking.new_tensor(REQUEST_WEIGHT), reduction="sum"
    )
    spans, trust = heads.spans(states), _trust(heads, states, marked)
    return total + _spans_loss(spans, marked, weights, trust) + _links_loss(heads, spans, marked)


@torch.no_grad()
def _trust(heads: Heads, states: Tensor, marked: MarkedWindow) -> Tensor:
    """[word, kind]: how much it counts that the word is in no marked span.

    In a doubtful sentence that is little, unless the model takes the word for praise.
    """
    trust, praise = states.new_ones(len(states), 2), LABELS.index(PRAISE)
    for sentence in marked.lesson.doubtful:
        if words := marked.window.words_of(*sentence):
            within = slice(words[0], words[1] + 1)
            odds = heads.classifier(states[within]).softmax(dim=1)[:, praise, None]
            trust[within] = odds + marked.lesson.doubtful_weight * (1 - odds)
    if not marked.lesson.marks_opinions:
        trust[:, OPINION] = 0
    return trust


def _spans_loss(spans: Spans, marked: MarkedWindow, weights: Tensor, trust: Tensor) -> Tensor:
    is_span, has_role = torch.zeros_like(spans.logits), torch.zeros_like(spans.roles)
    emphasis = torch.maximum(trust[spans.first], trust[spans.last])
    for target in marked.targets:
        for kind, span in ((ASPECT, target.aspect), (OPINION, target.opinion)):
            if span:
                (first, last), number = span, span_number(*span)
                is_span[number, kind] = has_role[first : last + 1, kind, WITHIN] = 1
                has_role[first, kind, FIRST] = has_role[last, kind, LAST] = 1
                emphasis[number, kind] = 1 if target.label is None else weights[target.label]
                trust[first : last + 1, kind] = 1
    of_spans = binary_loss(spans.logits, is_span, emphasis, reduction="sum")
    of_roles = binary_loss(spans.roles, has_role, trust[..., None], reduction="sum")
    return of_spans + ROLES_WEIGHT * of_roles


def _links_loss(heads: Heads, spans: Spans, marked: MarkedWindow) -> Tensor:
    pairs = [
        (span_number(*target.opinion), span_number(*target.aspect) if target.aspect else -1)
        for target in marked.targets
        if target.opinion
    ]
    device = spans.logits.device
    opinions, aspects = _columns(pairs, 2, device)
    every = torch.arange(len(spans.logits), device=device)
    links = heads.links(spans, opinions, every, torch.as_tensor(marked.window.stops, device=device))
    return -links[torch.arange(len(pairs), device=device), aspects].sum()


def _columns(rows: Sequence[tuple[int, ...]], count: int, device: torch.device) -> Tensor:
    return torch.tensor(rows, dtype=torch.long, device=device).view(-1, count).T
