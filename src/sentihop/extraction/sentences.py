"""Raw text cut into sentences and words, each with its place in the text as it was written."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from unicodedata import normalize

from sentihop.models.base.tagging import Sentence
from sentihop.text.tokenizer import SENTENCE_END, WHOLE_TEXT, Tokenizer

CLOSERS = frozenset("\"')]}’”»")
# A blank line, or a line that does not start in lower case as a wrapped sentence's mostly does.
NEW_PARAGRAPH = re.compile(r"\n[^\S\n]*\n|\n\s*[^\sa-zß-ÿ]")
MOST_COMPOSED = 4  # characters that NFC joins into one


def cut(tokenizer: Tokenizer, text: str) -> list[Sentence]:
    """The words are those that the models read. A sentence has at most WHOLE_TEXT of them."""
    words = tokenizer.words(text if text.isascii() else normalize("NFC", text))
    starts, ends = _locate(text, words)
    sentences, first = [], 0
    for last in _sentence_ends(text, words, starts, ends):
        offset = starts[first]
        own = ([at - offset for at in bounds[first:last]] for bounds in (starts, ends))
        sentences.append(Sentence(text[offset : ends[last - 1]], offset, words[first:last], *own))
        first = last
    return sentences


def _locate(text: str, words: list[str]) -> tuple[list[int], list[int]]:
    """The words hold all characters but white space, in order, so it is enough to count."""
    is_plain = len(text.lower()) == len(text) and normalize("NFC", text) == text
    starts, ends, at = [], [], 0
    for word in words:
        while at < len(text) and text[at].isspace():
            at += 1
        starts.append(at)
        at += len(word) if is_plain else _written_length(text, at, len(word))
        ends.append(at)
    return starts, ends


def _written_length(text: str, start: int, length: int) -> int:
    """How many characters from `start` make `length` once they are composed and lower-cased."""
    ahead = text[start : start + MOST_COMPOSED * length]

    def made(count: int) -> int:
        return len(normalize("NFC", ahead[:count]).lower())

    return bisect_right(range(1, len(ahead) + 1), length, key=made)


def _sentence_ends(
    text: str, words: list[str], starts: list[int], ends: list[int]
) -> Iterator[int]:
    """After each sentence, the number of words so far. spaCy keeps "e.g." and "3.5" whole."""
    first, has_ended = 0, False
    for at, word in enumerate(words):
        is_end = bool(SENTENCE_END.fullmatch(word))
        if at > first:
            gap = text[ends[at - 1] : starts[at] + 1]  # with this word's first character
            has_ended = has_ended and word not in (",", ";", ":")  # as after "etc.)"
            trails = is_end or (word in CLOSERS and len(gap) == 1)
            is_full = at - first == WHOLE_TEXT
            if (has_ended and not trails) or is_full or NEW_PARAGRAPH.search(gap):
                yield at
                first, has_ended = at, False
        # Three dots are as often a pause as an end.
        has_ended = has_ended or (is_end and not word.startswith(("..", "…")))
    if words:
        yield len(words)
