"""A text as the transformer reads it: words, their pieces, and windows of whole sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from sentihop.core.spans import Span
from sentihop.text.cleaning import respell

# Every mark is a word of its own, so the spaces round punctuation change nothing.
WORD = re.compile(r"[\w\u0300-\u036f]{1,40}|\S")
STOPS = frozenset(".!?")


class Window(NamedTuple):
    """What one pass reads. All but `ids` have an entry for each word."""

    ids: list[int]
    firsts: np.ndarray  # the place of its first piece in `ids`
    starts: list[int]  # in the characters of the whole text
    ends: list[int]
    stops: np.ndarray  # how many sentences end before it

    def words_of(self, start: int, end: int) -> Span | None:
        """The first and the last word that these characters touch."""
        first, last = bisect_right(self.ends, start), bisect_left(self.starts, end) - 1
        return (first, last) if first <= last else None

    def characters_of(self, first: int, last: int) -> Span:
        return self.starts[first], self.ends[last]


class Cutter:
    def __init__(self, tokenizer: Any) -> None:
        """It takes over the tokenizer, which must pad nothing, and truncate at a window's size."""
        self.tokenizer = tokenizer
        self.frame = self.tokenizer.encode("").ids  # the pieces that open and close a window
        self.room = self.tokenizer.truncation["max_length"] - len(self.frame)
        self.tokenizer.no_truncation()

    def windows(self, text: str) -> list[Window]:
        """Between them they hold every word, once. A text of invisible characters has none."""
        matches = list(WORD.finditer(respell(text)))
        spaced = [f" {match[0]}" for match in matches]
        pieces = self.tokenizer.encode(spaced, is_pretokenized=True, add_special_tokens=False)
        owners, firsts = np.unique(np.array(pieces.word_ids, int), return_index=True)
        words, ids = [matches[owner] for owner in owners], pieces.ids
        bounds = np.append(firsts, len(ids))
        is_stop = np.array([word[0] in STOPS for word in words], bool)
        opens = np.append(False, is_stop[:-1] & ~is_stop[1:])
        opening, closing = self.frame[:1], self.frame[1:]
        return [
            Window(
                opening + ids[bounds[a] : bounds[b]][: self.room] + closing,
                bounds[a:b] - bounds[a] + len(opening),
                [word.start() for word in words[a:b]],
                [word.end() for word in words[a:b]],
                opens[a:b].cumsum(),
            )
            for a, b in self._parts(bounds, opens)
        ]

    def _parts(self, bounds: np.ndarray, opens: np.ndarray) -> Iterator[tuple[int, int]]:
        """Ranges of words. Each ends with a sentence, unless one sentence alone overfills it."""
        first, count = 0, len(bounds) - 1
        while first < count:
            end = max(first + 1, bisect_right(bounds, bounds[first] + self.room) - 1)
            if end < count and (later := np.flatnonzero(opens[first + 1 : end + 1])).size:
                end = first + 1 + int(later[-1])
            yield first, end
            first = end
