"""A review and its opinions, as one step hands them to the next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sentihop.core.records import Opinion
from sentihop.formats.rows import Row
from sentihop.predict.answers import FoundOpinion, Prediction
from sentihop.reviews.findings.summary import Outcome, Span
from sentihop.reviews.findings.themes.topics import Topic, topic_of

LONGEST_SIDE = 300  # characters that an excerpt has before and after an opinion


class Part(NamedTuple):
    """The text of one of a review's columns, which is `row.text[start:end]`."""

    column: str = ""
    start: int = 0
    end: int = 0
    verdict: str | None = None  # that the column's heading gives, as "Cons" does


class Mention(NamedTuple):
    """An opinion that was found and judged in the sentence `prediction.text[first:last]`."""

    prediction: Prediction
    first: int
    last: int
    part: Part = Part()  # of the review. Its text is `prediction.text`.
    is_by_heading: bool = False  # its column's heading gave the label, and not the model

    @property
    def aspect(self) -> Span | None:
        start, end = self.prediction.start, self.prediction.end
        return None if start is None or end is None else (start, end)

    @property
    def words(self) -> Span | None:
        found = self.prediction
        return (found.opinion_start, found.opinion_end) if isinstance(found, FoundOpinion) else None

    @property
    def is_request(self) -> bool:
        return isinstance(self.prediction, FoundOpinion) and self.prediction.is_request

    @property
    def marked(self) -> list[Span]:
        """Its aspect and then its words, as far as it has them."""
        return [span for span in (self.aspect, self.words) if span]

    @property
    def excerpt(self) -> Span:
        """Its sentence, cut if that is very long, so that no output repeats a long review."""
        left, right = min(self.marked)[0], max(end for _, end in self.marked)
        first = min(left, max(self.first, left - LONGEST_SIDE))
        return first, max(right, min(self.last, right + LONGEST_SIDE))

    @property
    def probability(self) -> float:
        assert self.prediction.label is not None and self.prediction.probabilities
        return self.prediction.probabilities[self.prediction.label]

    @property
    def sureness(self) -> float:
        """The model's confidence in the label, the words and the aspect together."""
        found = self.prediction
        return self.probability * (found.confidence if isinstance(found, FoundOpinion) else 1)

    @property
    def opinion(self) -> Opinion:
        found = self.prediction
        return Opinion(found.text, found.start, found.end, found.label, *self.words or (None, None))

    def topic(self, source: int = 0) -> Topic:
        """What it is grouped by. Its phrases can become names, so they hold no contact."""
        from sentihop.reviews.findings.sharing.presenting import presentable_opinion  # slow to load

        return topic_of(presentable_opinion(self.opinion), source, self.is_request)

    def moved(self, text: str, by: int) -> "Mention":
        """The same opinion in another text, in which every offset is greater by so much."""
        found, keys = self.prediction, ("start", "end", "opinion_start", "opinion_end")
        offsets: dict[str, Any] = {
            key: at + by for key in keys if (at := getattr(found, key, None)) is not None
        }
        prediction = replace(found, text=text, **offsets)
        return self._replace(prediction=prediction, first=self.first + by, last=self.last + by)


class Review(NamedTuple):
    row: Row  # a review that does not count has a reason in place of its text
    outcome: Outcome
    number: int | None = None  # its place among the reviews that count, from 0
    parts: Sequence[Part] = ()
    is_duplicate: bool = False  # another person wrote the same text before
    mentions: Sequence[Mention] = ()
