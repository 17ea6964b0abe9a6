"""What a batch of windows should give, as arrays. Its W words are numbered through, so that the
heads take them in one step. S is the number of their spans."""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy import ndarray

from sentihop.core.records import Opinion
from sentihop.core.spans import Span
from sentihop.reviews.model import LABELS
from sentihop.reviews.model.span_layout import (
    ASPECT,
    FIRST,
    LAST,
    OPINION,
    WIDEST,
    WITHIN,
    span_number,
)
from sentihop.reviews.model.windows import Window
from sentihop.reviews.training.fitting.lessons import Lesson

# Of each label of an aspect that is only given. MAMS has far more neutral than reviews do.
GIVEN_WEIGHTS = (1.0, 0.75, 1.0)
NO_ASPECT = -1  # the last of an opinion's links
Array = TypeVar("Array")  # of NumPy or of torch
_NUMBERS: dict[str | None, int] = {label: number for number, label in enumerate(LABELS)}


class MarkedWindow(NamedTuple):
    window: Window
    lesson: Lesson


class Mark(NamedTuple):
    """Spans are a first and a last word. One that stands in another window is None."""

    aspect: Span | None
    opinion: Span | None
    label: int | None  # None where annotators disagreed
    weight: float
    is_request: bool | None  # None where the marks do not tell
    is_found: bool  # if not, it teaches only its label


class Targets(NamedTuple, Generic[Array]):
    windows: Array  # [W], the number of each word's window
    stops: Array  # [W]
    doubts: Array  # [W], the lesson's `doubtful_weight` in a doubtful sentence, and else 1
    is_taught: Array  # [W, kind], whether the lesson marks spans of that kind
    roles: Array  # [W, kind, role]
    spans: Array  # [S, kind], the weight of a marked span, and else 0
    labels: Array  # [first word, last word and label; span]
    label_weights: Array  # [span]
    requests: Array  # [first word, last word and whether it is one; opinion]
    links: Array  # [number of the opinion's span and of its aspect's; pair]


def targets_of(batch: Sequence[MarkedWindow], weights: Sequence[float]) -> Targets[ndarray]:
    """`weights` has one for each label."""
    sizes = [len(window.starts) for window, _ in batch]
    windows, offsets = np.arange(len(batch)).repeat(sizes), np.cumsum([0, *sizes[:-1]]).tolist()
    marks = [
        m for marked, at in zip(batch, offsets, strict=True) for m in _marks(marked, at, weights)
    ]
    found = [mark for mark in marks if mark.is_found]
    judged = [
        ((*span, mark.label), mark.weight)
        for mark in marks
        for span in (mark.aspect, mark.opinion)
        if span and mark.label is not None
    ]
    asked = [(*m.opinion, m.is_request) for m in found if m.opinion and m.is_request is not None]
    links = [
        (span_number(*mark.opinion), span_number(*mark.aspect) if mark.aspect else NO_ASPECT)
        for mark in found
        if mark.opinion
    ]
    kinds = [(les.marks_aspects, les.marks_aspects and les.marks_opinions) for _, les in batch]
    return Targets(
        windows,
        np.concatenate([window.stops for window, _ in batch]),
        np.concatenate(list(map(_doubts, batch))),
        np.array(kinds, np.float32)[windows],
        *_roles_and_spans(found, len(windows)),
        _columns([row for row, _ in judged], 3),
        np.array([weight for _, weight in judged], np.float32),
        _columns(asked, 3),
        _columns(links, 2),
    )


def _marks(marked: MarkedWindow, offset: int, weights: Sequence[float]) -> Iterator[Mark]:
    window, lesson = marked

    def words(start: int | None, end: int | None) -> Span | None:
        span = None if start is None or end is None else window.words_of(start, end)
        return span and (span[0] + offset, span[1] + offset)

    def mark_of(opinion: Opinion) -> Mark:
        label = _NUMBERS.get(opinion.label)
        is_found = lesson.is_to_be_found(opinion)
        weight = 1 if label is None else (weights if is_found else GIVEN_WEIGHTS)[label]
        spans = words(*opinion.span), words(*opinion.word_span)
        return Mark(*spans, label, weight, lesson.is_request(opinion), is_found)

    return map(mark_of, lesson.opinions)


def _roles_and_spans(marks: Sequence[Mark], words: int) -> tuple[ndarray, ndarray]:
    roles, spans = np.zeros((words, 2, 3), np.float32), np.zeros((words * WIDEST, 2), np.float32)
    for mark in marks:
        for kind, span in ((ASPECT, mark.aspect), (OPINION, mark.opinion)):
            if span:
                first, last = span
                roles[first, kind, FIRST] = roles[last, kind, LAST] = 1
                roles[first : last + 1, kind, WITHIN] = 1
                spans[span_number(first, last), kind] = mark.weight
    return roles, spans


def _doubts(marked: MarkedWindow) -> ndarray:
    window, lesson = marked
    doubts = np.ones(len(window.starts), np.float32)
    for sentence in lesson.doubtful:
        if words := window.words_of(*sentence):
            doubts[words[0] : words[1] + 1] = lesson.doubtful_weight
    return doubts


def _columns(rows: Sequence[tuple[int, ...]], count: int) -> ndarray:
    return np.array(rows, np.int64).reshape(-1, count).T
