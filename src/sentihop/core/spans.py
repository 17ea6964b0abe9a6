"""Aspects as spans of characters or as one tag for each word, and the F1 of found spans."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple, Self

import numpy as np

TAGS = ["outside", "begin", "inside"]
OUTSIDE, BEGIN, INSIDE = range(len(TAGS))

Span = tuple[int, int]  # the characters text[start:end]


class Sentence(NamedTuple):
    """Word i, lower-cased, is `words[i]`, and as it was written `text[starts[i] : ends[i]]`."""

    text: str
    offset: int  # where it starts in the text that it was cut from
    words: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]
    tags: Sequence[int] = ()  # where they are known


def tags_of(sentence: Sentence, spans: Iterable[Span]) -> list[int]:
    """A word is an aspect's if any of it is. The spans count from the start of the whole text."""
    starts, ends = np.add([sentence.starts, sentence.ends], sentence.offset)
    tags = np.full(len(starts), OUTSIDE)
    for start, end in sorted(spans):
        covered = np.flatnonzero((starts < end) & (ends > start))
        tags[covered] = INSIDE
        tags[covered[:1]] = BEGIN
    return list(tags.tolist())


def spans_of(sentence: Sentence, tags: np.ndarray) -> list[Span]:
    """The spans that the tags mark. An INSIDE that continues nothing begins an aspect."""
    spans: list[Span] = []
    for at in np.flatnonzero(tags != OUTSIDE).tolist():
        continues = tags[at] == INSIDE and at > 0 and tags[at - 1] != OUTSIDE
        start = spans.pop()[0] if continues else sentence.offset + sentence.starts[at]
        spans.append((start, sentence.offset + sentence.ends[at]))
    return spans


class Ratio(NamedTuple):
    part: int
    whole: int

    @classmethod
    def total(cls, counts: np.ndarray) -> Self:
        """The sum of [review, part or whole]."""
        return cls(*counts.sum(axis=0).tolist())

    @property
    def percent(self) -> float:
        return 100 * self.part / max(1, self.whole)


def span_f1(marked: Set[object], found: Set[object], among: Set[object] | None = None) -> Ratio:
    """A found span is right if it is marked, and is in `among` if that is given."""
    right = marked & found if among is None else marked & found & among
    return Ratio(2 * len(right), len(marked) + len(found))
