"""Finding an aspect term in its text."""

import re
from typing import NamedTuple

NOT_FOUND = "the term is not in the text as a whole word"
REPEATED = "the term occurs more than once, and no offsets say which is meant"
OTHER_CASE = "the term and the text at its offsets differ in case (see --ignore-case)"
MOVED = "wrong offsets, moved to the term"

# A letter or digit of a script that puts spaces between words: not Thai, Lao, Japanese or Chinese.
_WORD_CHARACTER = re.compile(r"[^\W_\u0e00-\u0eff\u3040-\u9fff]")
# One character for one, so that offsets hold. U+0130 is the only one that lower() makes two of.
_PLAIN = str.maketrans("\u0130\u00a0\u2018\u2019\u201c\u201d", "i ''\"\"")


class Placement(NamedTuple):
    """Where a term is. Without a span `note` says why; with one, what was repaired."""

    span: tuple[int, int] | None
    note: str | None = None


def occurrences(text: str, term: str) -> list[tuple[int, int]]:
    """The spans at which `term` stands in `text` as a whole word, ignoring case."""
    text, term = _fold(text), _fold(term)
    spans = []
    start = text.find(term) if term else -1
    while start >= 0:
        end = start + len(term)
        if not _inside_word(text, start) and not _inside_word(text, end):
            spans.append((start, end))
        start = text.find(term, start + 1)
    return spans


def place(
    text: str, term: str, offsets: tuple[int, int] | None = None, ignore_case: bool = False
) -> Placement:
    """Trust offsets that hold the term, even inside a word. Else take its only occurrence.

    A row that gives offsets claims to quote the text, so its term must match in case too, unless
    `ignore_case` is set.
    """
    if offsets and 0 <= offsets[0] < offsets[1] <= len(text):
        quoted = text[offsets[0] : offsets[1]]
        if quoted.strip() == term or (ignore_case and _fold(quoted) == _fold(term)):
            return Placement(offsets)
    spans = occurrences(text, term)
    if not spans:
        return Placement(None, NOT_FOUND)
    if offsets and not ignore_case:
        spans = [(start, end) for start, end in spans if text[start:end] == term]
        if not spans or _fold(text[offsets[0] : offsets[1]]) == _fold(term):
            return Placement(None, OTHER_CASE)
    if len(spans) > 1:
        return Placement(None, REPEATED)
    return Placement(spans[0], MOVED if offsets else None)


def _fold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_PLAIN).lower().replace("ς", "σ")


def _inside_word(text: str, position: int) -> bool:
    return bool(
        position
        and _WORD_CHARACTER.match(text, position - 1)
        and _WORD_CHARACTER.match(text, position)
    )
