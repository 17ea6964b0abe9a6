"""Finding aspects, as one tag for each word of a sentence.

A family that can do it has, in its `model.py`,

    tag(model, sentences, lookup) -> list[np.ndarray]

which gives the tags of each sentence's words. `lookup` gives the vectors of a list of words.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

TAGS = ["outside", "begin", "inside"]
OUTSIDE, BEGIN, INSIDE = range(len(TAGS))

Span = tuple[int, int]  # the characters text[start:end]
Lookup = Callable[[list[str]], np.ndarray]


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


def best_tags(scores: np.ndarray, lengths: Sequence[int], steps: np.ndarray) -> list[np.ndarray]:
    """Each sentence's best sequence of tags, by Viterbi's method, in all sentences at once.

    `scores` is [word, tag] over the sentences in turn. `steps[a, b]` is the score of tag b after
    tag a. Before a sentence's first word stands an OUTSIDE.
    """
    firsts = np.cumsum([0, *lengths[:-1]])
    places = [firsts[np.greater(lengths, at)] + at for at in range(max(lengths))]
    best, before = scores + steps[OUTSIDE], np.zeros(scores.shape, int)
    for words in places[1:]:
        paths = best[words - 1, :, None] + steps
        best[words], before[words] = paths.max(axis=1) + scores[words], paths.argmax(axis=1)
    tags = best.argmax(axis=1)  # right for each last word, from which the rest follow
    for words in reversed(places[1:]):
        tags[words - 1] = before[words, tags[words]]
    return np.split(tags, firsts[1:])


def spans_of(sentence: Sentence, tags: np.ndarray) -> list[Span]:
    """The reverse. An INSIDE that continues nothing begins an aspect."""
    spans: list[Span] = []
    for at in np.flatnonzero(tags != OUTSIDE).tolist():
        continues = tags[at] == INSIDE and at > 0 and tags[at - 1] != OUTSIDE
        start = spans.pop()[0] if continues else sentence.offset + sentence.starts[at]
        spans.append((start, sentence.offset + sentence.ends[at]))
    return spans
