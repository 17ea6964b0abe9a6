"""The one rule for where a sentence ends, and each word's place in the text as it was written."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import normalize

from sentihop.core.spans import Sentence
from sentihop.text.cleaning import Cleaned

# A sentence has at most this many words, and so a shorter text is read whole. SemEval's have fewer.
WHOLE_TEXT = 100
SENTENCE_END = re.compile(r"[.!?…。！？।]+")  # noqa: RUF001
SHORT_LINE = 45  # characters: no program wraps so early, so its writer ended the line
CLOSERS = frozenset("\"')]}”»")
# A blank line, or a line that does not start in lower case as a wrapped sentence's mostly does.
NEW_PARAGRAPH = re.compile(r"\n[^\S\n]*\n|\n\s*[^\sa-zß-ÿ]")
MAX_COMPOSED = 4  # characters that NFC joins into one


def cut(text: str, plain: Cleaned, words: list[str]) -> list[Sentence]:
    """The sentences of `text` as written. `words` are the tokenizer's, of its cleaned form."""
    starts, ends = _locate(plain.text, words)
    breaks = [0, *_sentence_ends(plain.text, words, starts, ends, WHOLE_TEXT)]
    if plain.text != text:
        starts, ends = [plain.starts[at] for at in starts], [plain.ends[at - 1] for at in ends]
    sentences = []
    for first, last in pairwise(breaks):
        offset = starts[first]
        bounds = ([at - offset for at in places[first:last]] for places in (starts, ends))
        written = text[offset : ends[last - 1]]
        sentences.append(Sentence(written, offset, words[first:last], *bounds))
    return sentences


def sentence_ends(text: str, words: list[str]) -> list[int]:
    """The number of words up to the end of each sentence. Long sentences are not cut."""
    return list(_sentence_ends(text, words, *_locate(text, words), None))


def _locate(text: str, words: list[str]) -> tuple[list[int], list[int]]:
    """Each word's start and end. The words hold all the text but its white space, in order."""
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
    ahead = text[start : start + MAX_COMPOSED * length]

    def made(count: int) -> int:
        return len(normalize("NFC", ahead[:count]).lower())

    return bisect_right(range(1, len(ahead) + 1), length, key=made)


def _sentence_ends(
    text: str, words: list[str], starts: list[int], ends: list[int], max_words: int | None
) -> Iterator[int]:
    """spaCy keeps "e.g." and "3.5" as one word, so their full stops end no sentence."""
    first, has_ended = 0, False
    for at, word in enumerate(words):
        is_end = bool(SENTENCE_END.fullmatch(word))
        if at > first:
            gap = text[ends[at - 1] : starts[at] + 1]  # with this word's first character
            has_ended = has_ended and word not in (",", ";", ":")  # as after "etc.)"
            trails = is_end or (word in CLOSERS and len(gap) == 1)
            is_full = at - first == max_words
            if (has_ended and not trails) or is_full or _ends_line(text, gap, ends[at - 1]):
                yield at
                first, has_ended = at, False
        # Three dots are as often a pause as an end.
        has_ended = has_ended or (is_end and not word.startswith(("..", "…")))
    if words:
        yield len(words)


def _ends_line(text: str, gap: str, at: int) -> bool:
    """Whether the white space from `at` holds a line break that is no mere wrapping."""
    if "\n" not in gap:
        return False
    end = at + gap.index("\n")
    is_short = end < SHORT_LINE or "\n" in text[end - SHORT_LINE : end]
    return is_short or bool(NEW_PARAGRAPH.search(gap))
