"""All that the findings ask of a model, and how `general` and the study's models answer it."""

import sys
from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol, Self, cast

import numpy as np

from sentihop.core.errors import SentihopError
from sentihop.predict.answers import FoundOpinion, Prediction
from sentihop.predict.languages import MULTILINGUAL, Languages
from sentihop.reviews.findings.opinions.identity import (
    Identity,
    of_aspects,
    of_opinions,
    of_phrases,
)
from sentihop.reviews.findings.opinions.mentions import read_aspects, read_opinions
from sentihop.reviews.findings.opinions.remembering import Memory
from sentihop.reviews.findings.reading.fillers import without_fillers
from sentihop.reviews.findings.review import Mention
from sentihop.reviews.findings.summary import Span
from sentihop.reviews.findings.themes.grouping import Themes, find_themes, themes_by_spelling
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.requests import find_requests
from sentihop.reviews.findings.themes.space import Space, open_space
from sentihop.reviews.findings.themes.topics import Topics
from sentihop.reviews.findings.themes.translation import TextOf, translated

if TYPE_CHECKING:
    from sentihop.predict.family_scorer import FamilyScorer
    from sentihop.reviews.model.opinion_scorer import OpinionScorer

WORD_COLUMNS = ("opinion", "opinion_start", "opinion_end")
PLACE_COLUMNS = ("theme", "problem", "is_request", "request")
NO_REQUESTS = "this model never learned requests, so it finds none. Adapt today's `general` instead"


class Finder(Protocol):
    name: str  # of the model, as the page shows it
    labels: list[str]
    languages: Languages
    nothing_found: str  # the reason that a review without opinions is given
    batch_size: int | None  # reviews; None is the usual size for predicting
    row_columns: Sequence[str]  # that describe an opinion in a row of `-o`
    longest_cell: int  # characters of a review's cell that each of its rows repeats
    memory: Memory | None = None
    notes: Sequence[str] = ()  # on what the model cannot do

    def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        """The opinions of each text, in order, with offsets into the text as it was given."""
        if self.memory is None:
            return list(map(without_fillers, self.read(texts)))
        found = self.memory.opinions(self.identity, self.read, self.labels, texts)
        return list(map(without_fillers, found))

    def remembering(self, memory: Memory) -> Self:
        """The same model for one run, which asks it only what the cache does not know."""
        finder = copy(self)
        finder.memory = memory
        return finder

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        """What the model itself says. This is what the cache keeps."""

    @property
    def identity(self) -> Identity:
        """All that decides what `read` gives."""

    def with_words(self, verdict: Prediction, words: Span) -> Prediction | None:
        """The verdict as the model would give it for these words, or None if it never would."""

    def check(self, hints: Hints) -> None:
        """Refuse what `themes` could not do, before any review is read."""
        return

    def themes(self, topics: Topics, text_of: TextOf, reviews: int, hints: Hints) -> Themes:
        """Group the opinions of so many reviews."""


class GeneralFinder(Finder):
    """`general` reads whole reviews, and marks the words that judge."""

    nothing_found = "no opinion was found"
    batch_size = 128  # they take seconds: progress must show, and a killed run loses one batch
    row_columns = ("aspect", "start", "end", *WORD_COLUMNS, *PLACE_COLUMNS, "text_start")
    longest_cell = 5000

    def __init__(self, scorer: "OpinionScorer") -> None:
        self.scorer, self.labels = scorer, scorer.config.labels
        self.languages = scorer.languages
        self.name = MULTILINGUAL if self.languages.are_many else scorer.config.variant
        self.notes = () if scorer.finds_requests else [NO_REQUESTS]

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        return read_opinions(self.scorer, texts)

    @cached_property
    def identity(self) -> Identity:
        return of_opinions(self.scorer)

    def embed(self, phrases: Sequence[str]) -> np.ndarray:
        """The base's unit vector for each phrase."""
        if self.memory is None:
            return self.scorer.embed(phrases)
        return self.memory.vectors(self._base_identity, self.scorer.embed, phrases)

    @cached_property
    def _base_identity(self) -> Identity:
        return of_phrases(self.scorer)

    def with_words(self, verdict: Prediction, words: Span) -> Prediction:
        start, end = words
        return FoundOpinion(
            **asdict(verdict), opinion=verdict.text[start:end], opinion_start=start, opinion_end=end
        )

    def themes(self, topics: Topics, text_of: TextOf, reviews: int, hints: Hints) -> Themes:
        space = self.space()
        topics, hints, english = translated(topics, text_of, hints, space)
        if hints.categories:
            from sentihop.reviews.findings.themes.categories import find_categories

            themes = find_categories(topics, space, hints)
        else:
            themes = find_themes(topics, reviews, space, hints)
        as_written = {phrase for phrase in english if english[phrase] in themes.product}
        requests = find_requests(topics, space, themes.product | as_written)
        return replace(themes, requests=requests, english=english)

    def space(self) -> Space:
        return open_space(self.embed, self.scorer.bundle.model.settings.pretrained)


class AspectFinder(Finder):
    """The study's models tag the aspects of each sentence, and then judge them."""

    nothing_found = "no aspect was found"
    batch_size = None
    row_columns = ("aspect", "start", "end")
    longest_cell = sys.maxsize  # `sentihop add` reads these rows, and needs the whole review

    def __init__(self, scorer: "FamilyScorer") -> None:
        self.scorer, self.tagger, config = scorer, scorer.open_tagger(), scorer.config
        self.name = f"{config.dataset}/{config.variant}"
        self.labels, self.languages = config.labels, scorer.languages

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        return read_aspects(self.scorer, self.tagger, texts)

    @cached_property
    def identity(self) -> Identity:
        (extractor,) = cast(partial, self.tagger).args  # the model that it was opened with
        return of_aspects(self.scorer, extractor)

    def with_words(self, verdict: Prediction, words: Span) -> Prediction | None:
        """These models mark no words, and so have no opinion without an aspect."""
        return verdict if verdict.aspect else None

    def check(self, hints: Hints) -> None:
        if hints.categories:
            raise SentihopError(
                f"{self.name} groups aspects by their spelling alone, so it cannot sort them into "
                "categories. Use the model general, or list the aspects in a themes file."
            )

    def themes(self, topics: Topics, text_of: TextOf, reviews: int, hints: Hints) -> Themes:
        return themes_by_spelling(topics, reviews, hints)
