"""Cutting marked reviews into passages, and joining passages of different reviews into new ones.

In the corpora a short text nearly always has an opinion, and a long one has few for its length.
A model learns that, and then misses complaints in long reviews. In the new texts, neither the
length nor the neighbours say anything about a sentence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random

from sentihop.core.records import Opinion
from sentihop.core.spans import Span
from sentihop.reviews.model.scores import sentence_spans
from sentihop.reviews.training.corpora import moved
from sentihop.reviews.training.fitting.lessons import Lesson

PASSAGES = (1, 1, 1, 1, 2, 3, 5, 8, 12)  # that a new text has; each entry is as likely
LONGEST = 900  # characters, so that a new text fits one window


def remixed(lessons: Iterable[Lesson], share: float, random: Random) -> Iterator[Lesson]:
    """The same sentences, each once. `share` of the texts are cut, and the others stay whole."""
    by_style: dict[str, list[Lesson]] = defaultdict(list)
    for lesson in lessons:
        if lesson.marks_opinions and random.random() < share:
            by_style[lesson.style] += passages_of(lesson)
        else:
            yield lesson
    for passages in by_style.values():
        random.shuffle(passages)
        while passages:
            new = passages.pop()
            for _ in range(random.choice(PASSAGES) - 1):
                if passages and len(new.text) + len(passages[-1].text) <= LONGEST:
                    new = joined(new, passages.pop())
            yield new


def passages_of(lesson: Lesson) -> list[Lesson]:
    """Cut before each sentence, unless that would part an opinion from its aspect."""
    reaches = list(map(_reach, lesson.opinions))
    starts = [start for start, _ in sentence_spans(lesson.text)[1:]]
    cuts = [at for at in starts if not any(first < at < last for first, last in reaches)]
    return [_part(lesson, start, end) for start, end in pairwise([0, *cuts, len(lesson.text)])]


def joined(first: Lesson, second: Lesson) -> Lesson:
    opening = first.text + (". " if first.text.rstrip()[-1:].isalnum() else " ")
    text, by = opening + second.text, len(opening)
    return first._replace(
        text=text,
        opinions=[*_moved(first.opinions, text, 0), *_moved(second.opinions, text, by)],
        doubtful=[*first.doubtful, *_shifted(second.doubtful, by)],
        may_ask=[*first.may_ask, *_shifted(second.may_ask, by)],
    )


def _part(lesson: Lesson, start: int, end: int) -> Lesson:
    def within(spans: Sequence[Span]) -> list[Span]:
        clipped = ((max(first, start), min(last, end)) for first, last in spans)
        return _shifted([(first, last) for first, last in clipped if first < last], -start)

    text = lesson.text[start:end]
    opinions = [opinion for opinion in lesson.opinions if start <= _reach(opinion)[0] < end]
    return lesson._replace(
        text=text,
        opinions=list(_moved(opinions, text, -start)),
        doubtful=within(lesson.doubtful),
        may_ask=within(lesson.may_ask),
    )


def _reach(opinion: Opinion) -> Span:
    """From the first of its marked characters to the last."""
    offsets = [at for at in (*opinion.span, *opinion.word_span) if at is not None]
    return min(offsets, default=0), max(offsets, default=0)


def _moved(opinions: Iterable[Opinion], text: str, by: int) -> Iterator[Opinion]:
    return (moved(opinion, text, lambda at: at + by) for opinion in opinions)


def _shifted(spans: Iterable[Span], by: int) -> list[Span]:
    return [(start + by, end + by) for start, end in spans]
