"""A text as the transformer reads it: words, their pieces, and windows of whole sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sentihop.core.spans import Span
from sentihop.text.cleaning import respell

# Accents and vowel signs, which `\w` leaves out: of Latin, Hebrew, Arabic and India's scripts.
SIGNS = r"\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
# The scripts without spaces: Thai and Lao, Burmese, Khmer, Japanese and Chinese.
UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30ff\u3400-\u9fff\uff66-\uff9f"
# Every mark is a word of its own, so the spaces round punctuation change nothing.
WORD = re.compile(rf"([{UNSPACED}]{{1,200}})|(?:[^\W{UNSPACED}]|[{SIGNS}]){{1,40}}|\S")
KATAKANA = re.compile("[\u30a1-\u30fa\u30fc]+")  # a run of it is one word, from another language
STOPS = frozenset(".!?\u0964\u3002\uff01\uff1f\u061f")  # with Hindi's, Chinese and Arabic ones
KNOWN_WORDS = 20_000  # whose pieces are remembered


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
        self._cut = lru_cache(KNOWN_WORDS)(self._cut_anew)

    def windows(self, text: str) -> list[Window]:
        """Between them they hold every word, once. A text of invisible characters has none."""
        ids, firsts, starts, ends = self._words(text := respell(text))
        bounds = np.array([*firsts, len(ids)])
        is_stop = np.array([text[start] in STOPS for start in starts], bool)
        opens = np.append(False, is_stop[:-1] & ~is_stop[1:])
        opening, closing = self.frame[:1], self.frame[1:]
        return [
            Window(
                opening + ids[bounds[a] : bounds[b]][: self.room] + closing,
                bounds[a:b] - bounds[a] + len(opening),
                starts[a:b],
                ends[a:b],
                opens[a:b].cumsum(),
            )
            for a, b in self._parts(bounds, opens)
        ]

    def _words(self, text: str) -> tuple[list[int], list[int], list[int], list[int]]:
        """All pieces, and each word's first piece, start and end.

        In a script without spaces, each of the tokenizer's pieces is a word, but for katakana.
        """
        ids, firsts, starts, ends = list[int](), list[int](), list[int](), list[int]()
        for match in WORD.finditer(text):
            at = match.start()
            for pieces, start, end in self._cut(match[0], bool(match[1])):
                firsts.append(len(ids))
                starts.append(at + start)
                ends.append(at + end)
                ids += pieces
        return ids, firsts, starts, ends

    def _cut_anew(self, run: str, is_unspaced: bool) -> list[tuple[list[int], int, int]]:
        """The pieces, the start and the end of each word in it."""
        cut = self.tokenizer.encode([f" {run}"], is_pretokenized=True, add_special_tokens=False)
        if not is_unspaced:
            return [(cut.ids, 0, len(run))] if cut.ids else []
        ends = {at: word.end() for word in KATAKANA.finditer(run) for at in range(*word.span())[1:]}
        words: dict[int, list[tuple[int, int]]] = {}  # by their ends: each piece, and its start
        for piece, (start, end) in zip(cut.ids, cut.offsets, strict=True):
            if end > 1 and self.tokenizer.id_to_token(piece) != "\u2581":  # not the space alone
                words.setdefault(ends.get(end - 1, end - 1), []).append((piece, max(0, start - 1)))
        return [([id_ for id_, _ in pieces], pieces[0][1], end) for end, pieces in words.items()]

    def _parts(self, bounds: np.ndarray, opens: np.ndarray) -> Iterator[tuple[int, int]]:
        """Ranges of words. Each ends with a sentence, unless one sentence alone overfills it."""
        first, count = 0, len(bounds) - 1
        while first < count:
            end = max(first + 1, bisect_right(bounds, bounds[first] + self.room) - 1)
            if end < count and (later := np.flatnonzero(opens[first + 1 : end + 1])).size:
                end = first + 1 + int(later[-1])
            yield first, end
            first = end
