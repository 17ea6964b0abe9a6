"""Finding an aspect term in its text."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from sentihop.text.cleaning import respell

Span = tuple[int, int]

NULL = "NULL"  # the field's word for an aspect, or opinion words, that the text does not have
NULL_TARGET = "the opinion's target is NULL, so it has no span"
NO_ASPECT = "the aspect is empty"
BAD_OFFSETS = "the offsets are not a span of the text"
NOT_FOUND = "the term is not in the text as a whole word"
REPEATED = "the term occurs more than once, and no offsets say which is meant"
OTHER_CASE = "the term and the text at its offsets differ in case (see --ignore-case)"
MOVED = "wrong offsets, moved to the term"

# A letter or digit of a script that puts spaces between words: not Thai, Lao, Japanese or Chinese.
_WORD_CHARACTER = re.compile(r"[^\W_\u0e00-\u0eff\u3040-\u9fff]")
_TYPOGRAPHY = str.maketrans("\u00a0\u201c\u201d", ' ""')


class Placement(NamedTuple):
    """Where a term is. Without a span `note` says why; with one, what was repaired."""

    span: Span | None
    note: str | None = None


def occurrences(text: str, term: str) -> list[Span]:
    """The spans at which `term` stands in `text` as a whole word, ignoring case."""
    text, term = _fold(text), _fold(_spelled_as_in(text, term))
    spans = []
    start = text.find(term) if term else -1
    while start >= 0:
        end = start + len(term)
        if not _inside_word(text, start) and not _inside_word(text, end):
            spans.append((start, end))
        start = text.find(term, start + 1)
    return spans


def nearest(spans: Sequence[Span], others: Sequence[Span]) -> Span | None:
    """The first of the spans that lie closest to one of the others."""
    starts = sorted(start for start, _ in others)

    def distance(span: Span) -> int:
        at = bisect(starts, span[0])
        return min(abs(start - span[0]) for start in starts[max(0, at - 1) : at + 1])

    return min(spans, key=distance, default=None)


def is_whole_words(text: str, span: Span) -> bool:
    quoted = text[span[0] : span[1]]
    return quoted == quoted.strip() and not any(_inside_word(text, at) for at in span)


def is_null(term: str, text: str) -> bool:
    return term == NULL or (term.lower() in ("null", "none") and not occurrences(text, term))


def place(
    text: str, term: str, offsets: Span | None = None, ignore_case: bool = False
) -> Placement:
    """Trust offsets that hold the term, even inside a word. Else take its only occurrence.

    A row that gives offsets claims to quote the text, so its term must match in case too, unless
    `ignore_case` is set. Without a term, the offsets alone give the span.
    """
    comparable = _fold if ignore_case else _plain
    term = _spelled_as_in(text, term)
    quoted = ""
    if offsets and 0 <= offsets[0] < offsets[1] <= len(text):
        quoted = text[offsets[0] : offsets[1]].strip()
        if quoted and (not term or quoted == term or comparable(quoted) == comparable(term)):
            return Placement(offsets)
    if not term:
        return Placement(None, NO_ASPECT if offsets in (None, (0, 0)) else BAD_OFFSETS)
    if is_null(term, text):
        return Placement(None, NULL_TARGET)
    if offsets and (span := from_utf_16(text, offsets)) and text[span[0] : span[1]] == term:
        return Placement(span, MOVED)
    spans = occurrences(text, term)
    if not spans:
        return Placement(None, NOT_FOUND)
    if offsets:
        spans = [span for span in spans if comparable(text[span[0] : span[1]]) == comparable(term)]
        if not spans or _fold(quoted) == _fold(term):
            return Placement(None, OTHER_CASE)
    if len(spans) > 1:
        return Placement(None, REPEATED)
    return Placement(spans[0], MOVED if offsets else None)


def from_utf_16(text: str, offsets: Span) -> Span:
    """Labelling tools that run in a browser count an emoji as two characters."""
    units = text.encode("utf_16_le", "replace")
    start, end = (len(units[: 2 * max(0, at)].decode("utf_16_le", "ignore")) for at in offsets)
    return start, end


def _spelled_as_in(text: str, term: str) -> str:
    """The term with its line breaks and accents as the text has them."""
    if "\\n" in term and term not in text:  # as Label Studio quotes a line break
        term = term.replace("\\n", "\r\n" if "\r\n" in text and "\r" not in term else "\n").strip()
    if term.isascii() or term in text:
        return term
    return unicodedata.normalize("NFC" if unicodedata.is_normalized("NFC", text) else "NFD", term)


# These two functions keep the text's length, so that offsets hold.
def _plain(text: str) -> str:
    return text if text.isascii() and "`" not in text else respell(text).translate(_TYPOGRAPHY)


def _fold(text: str) -> str:
    # lower() makes two characters of a dotted capital I, and a final sigma of some sigmas.
    return _plain(text).replace("İ", "i").lower().replace("ς", "σ")


def _inside_word(text: str, position: int) -> bool:
    return bool(
        position
        and _WORD_CHARACTER.match(text, position - 1)
        and _WORD_CHARACTER.match(text, position)
    )
