"""Text as the transformer reads it: in its own case, and once for all of its aspects and words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from sentihop.core.spans import Sentence
from sentihop.models.base.model import Inputs
from sentihop.text.cleaning import normalise

ASPECT, WORD = range(2)  # the kinds of question: what is its label, and what is its tag
SPACES = re.compile(r"\s+")


class Question(NamedTuple):
    start: int  # in characters of a Passage, or in pieces of a Window
    end: int
    kind: int
    key: int  # in training the right answer, and in prediction the question's number


class Passage(NamedTuple):
    text: str
    questions: list[Question]


class Window(NamedTuple):
    """What one pass reads: a passage, or a part of one that has too many pieces."""

    ids: list[int]
    questions: list[Question]


def aspect_passages(inputs: Inputs, keys: Iterable[int]) -> Iterator[Passage]:
    """A long text is cut to the words that the tokenizer kept. With no aspect, all is judged."""
    sequences = inputs.sequences
    for row, (example, key) in enumerate(zip(inputs.examples, keys, strict=True)):
        whole = _clean(example.text, [Question(example.start or 0, example.end or 0, ASPECT, key)])
        text, (start, end, *_) = whole.text, whole.questions[0]
        if example.start is None:
            yield Passage(text, [Question(0, len(text), ASPECT, key)])
            continue
        words = sequences.words_of(row)
        left = _reach(text[:start][::-1], words[: sequences.aspect_start[row]])
        right = _reach(text[end:], words[sequences.aspect_end[row] :])
        question = Question(left, left + end - start, ASPECT, key)
        yield Passage(text[start - left : end + right], [question])


def word_passage(sentence: Sentence, keys: Iterable[int]) -> Passage:
    words = zip(sentence.starts, sentence.ends, keys, strict=True)
    return _clean(sentence.text, [Question(start, end, WORD, key) for start, end, key in words])


def merged(passages: Iterable[Passage]) -> list[Passage]:
    """One passage for each distinct text."""
    questions: dict[str, list[Question]] = {}
    for passage in passages:
        questions.setdefault(passage.text, []).extend(passage.questions)
    return [Passage(*item) for item in questions.items()]


def joined(first: Passage, second: Passage) -> Passage:
    shift = len(first.text) + 1
    moved = [q._replace(start=q.start + shift, end=q.end + shift) for q in second.questions]
    return Passage(f"{first.text} {second.text}", first.questions + moved)


def windows(tokenizer: Any, passages: Sequence[Passage]) -> list[Window]:
    """A question goes to the window where it starts, and covers the pieces that it touches."""
    result = []
    for passage in passages:
        first = tokenizer.encode(passage.text)
        parts = [first, *first.overflowing]
        offsets = [np.array(part.offsets).reshape(-1, 2) for part in parts]
        limits = [part.max(initial=0) for part in offsets[:-1]]
        asked: list[list[Question]] = [[] for _ in parts]
        for question in passage.questions:
            part = np.searchsorted(limits, question.start, side="right")
            starts, ends = offsets[part].T  # a special piece is (0, 0), and so touches nothing
            touched = np.flatnonzero((starts < question.end) & (ends > question.start)).tolist()
            start, end = (touched[0], touched[-1] + 1) if touched else (0, 0)
            asked[part].append(question._replace(start=start, end=end))
        result += [Window(p.ids, held) for p, held in zip(parts, asked, strict=True) if held]
    return result


def _clean(text: str, questions: list[Question]) -> Passage:
    """Normalised and with single spaces, as the other models see it too."""

    def cleaned(text: str) -> str:
        return SPACES.sub(" ", normalise(text)).lstrip()

    whole = cleaned(text).rstrip()

    def moved(at: int) -> int:
        return min(len(cleaned(text[:at])), len(whole))

    if whole != text:
        questions = [q._replace(start=moved(q.start), end=moved(q.end)) for q in questions]
    return Passage(whole, questions)


def _reach(text: str, words: list[str]) -> int:
    """How many of the text's first characters these words take up, with the spaces between."""
    letters = sum(map(len, words))
    for at, character in enumerate(text):
        if letters <= 0:
            return at
        letters -= character != " "
    return len(text)
