"""A marked text as training sees it: what it teaches, and where its marks leave that open."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sentihop.core.records import Opinion
from sentihop.core.spans import Span
from sentihop.reviews.model import COMPLAINT, PRAISE
from sentihop.reviews.model.scores import Reviews, all_opinions, sentence_spans

REQUEST = "(request)"  # the category of an opinion that asks for something
MENTION = "(mention)"  # that of an aspect which nothing judges: it is neutral, and not to be found
# No corpus marks requests. Opinion words that start like this are taken for one.
_ASKS = re.compile(
    r"(?:in )?(?:\w+ )?need of|needs? (?:to be|an?|some|more|better)\b|could (?:do with|use)\b"
    r"|should (?!be ashamed|have|avoid|never|not)|wish (?!i\b|we\b)",
    re.IGNORECASE,
)
# An English sentence without any of these words is taken to hold none.
_MAY_ASK = re.compile(
    r"\b(?:ple?a?[sz]e?|kindly|wish\w*|hop(?:e|ing|efully)|suggest\w*|request\w*|should|ought|must"
    r"|needs?|could|if only|add|improve\w*|fix|bring back|can you|would|' ?d)\b",
    re.IGNORECASE,
)


class Lesson(NamedTuple):
    text: str
    opinions: Sequence[Opinion]
    marks_opinions: bool = True  # if not, it must not teach that the text has no opinion words
    marks_aspects: bool = True  # if not, it teaches only the labels of its aspects
    doubtful: Sequence[Span] = ()  # sentences that may hold an opinion that nobody marked
    doubtful_weight: float = 0.2  # of finding nothing in those
    may_ask: Sequence[Span] = ()  # sentences whose opinions may be requests
    style: str = ""  # the name of another way to mark spans than the model's own
    chance: float = 1  # of being read in an epoch

    def is_to_be_found(self, opinion: Opinion) -> bool:
        """If not, it teaches only its label."""
        return self.marks_aspects and opinion.category != MENTION

    def is_request(self, opinion: Opinion) -> bool | None:
        """None if the marks do not tell."""
        if opinion.category == REQUEST:
            return True
        if opinion.label == PRAISE:
            return False
        at = opinion.opinion_start
        if at is None or any(start <= at < end for start, end in self.may_ask):
            return True if _ASKS.match(opinion.words or "") else None
        return False


def thorough_lessons(reviews: Reviews, language: str = "en") -> Iterator[Lesson]:
    """Of reviews in which all that is unmarked is no opinion, unless it may be a request."""
    is_worded = _have_words(all_opinions(reviews))
    for text, opinions in reviews.items():
        asking = [span for span in sentence_spans(text) if _MAY_ASK.search(text, *span)]
        yield Lesson(
            text,
            opinions,
            marks_opinions=_have_words(opinions) if opinions else is_worded,
            doubtful=_unmarked(asking, opinions),
            may_ask=asking if language == "en" else [(0, len(text))],
        )


def partial_lessons(reviews: Reviews, language: str = "en") -> Iterator[Lesson]:
    """Of a published corpus. Those who marked a complaint in a review often left the next ones."""
    for lesson in thorough_lessons(reviews, language):
        opinions = lesson.opinions
        is_worded = any(opinion.words for opinion in opinions)
        if is_worded and any(o.label == COMPLAINT or not o.words for o in opinions):
            lesson = lesson._replace(doubtful=_unmarked(sentence_spans(lesson.text), opinions))
        yield lesson._replace(marks_opinions=is_worded)


def _unmarked(sentences: Sequence[Span], opinions: Sequence[Opinion]) -> list[Span]:
    starts = [at for opinion in opinions if (at := opinion.opinion_start) is not None]
    return [(start, end) for start, end in sentences if not any(start <= at < end for at in starts)]


def _have_words(opinions: Sequence[Opinion]) -> bool:
    return all(opinion.opinion_start is not None for opinion in opinions)
