"""Passages to the words and aspects that can be reworded, and back."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random

from sentihop.core.spans import BEGIN, INSIDE, OUTSIDE
from sentihop.models.encoder.passages import ASPECT, WORD, Passage, Question
from sentihop.models.english.opinions import Aspect, Text
from sentihop.models.english.rewording import Reworder


def reworded(passages: Sequence[Passage], share: float, random: Random) -> Iterator[Passage]:
    """The passages, with a share of those that have words and aspects reworded."""
    texts = [_text(passage) if share else None for passage in passages]
    reworder = Reworder([text for text in texts if text])
    for passage, text in zip(passages, texts, strict=True):
        new = reworder.reworded(text, random) if text and random.random() < share else text
        yield _passage(new) if new and new is not text else passage


def _text(passage: Passage) -> Text | None:
    words = sorted({q for q in passage.questions if q.kind == WORD and q.start < q.end})
    labels = {(q.start, q.end): q.key for q in passage.questions if q.kind == ASPECT}
    spans: list[list[int]] = []
    for place, word in enumerate(words):
        if word.key == BEGIN:
            spans.append([place, place + 1])
        elif word.key == INSIDE and spans:
            spans[-1][1] = place + 1
    aspects = [Aspect(a, b, labels.get((words[a].start, words[b - 1].end))) for a, b in spans]
    if all(aspect.target is None for aspect in aspects):
        return None
    starts = [0, *(word.end for word in words)]
    return Text([passage.text[a : w.end] for a, w in zip(starts, words, strict=False)], aspects)


def _passage(text: Text) -> Passage:
    words = [text.words[0].lstrip(), *text.words[1:]]
    ends = list(accumulate(map(len, words)))
    starts = [end - len(word.lstrip()) for word, end in zip(words, ends, strict=True)]
    tags, asked = [OUTSIDE] * len(words), []
    for start, end, target in text.aspects:
        tags[start:end] = [BEGIN] + [INSIDE] * (end - start - 1)
        if target is not None:
            asked.append(Question(starts[start], ends[end - 1], ASPECT, target))
    asked += [Question(a, b, WORD, tag) for a, b, tag in zip(starts, ends, tags, strict=True)]
    return Passage("".join(words), asked)
