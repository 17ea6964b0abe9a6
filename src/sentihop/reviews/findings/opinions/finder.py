"""All that the findings ask of a model. `general.py` and `aspects.py` each answer it."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from sentihop.predict.answers import Prediction
from sentihop.reviews.findings.review import Mention
from sentihop.reviews.findings.summary import Span
from sentihop.reviews.findings.themes.grouping import Themes
from sentihop.reviews.findings.themes.phrases import Topics


class Finder(Protocol):
    name: str  # of the model, as the page shows it
    labels: list[str]
    language: str
    nothing_found: str  # the reason that a review without opinions is given
    batch_size: int | None  # reviews; None is the usual size for predicting
    row_columns: Sequence[str]  # that describe an opinion in a row of `-o`
    longest_cell: int  # characters of a review's cell that each of its rows repeats

    def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        """The opinions of each text, in order, with offsets into the text as it was given."""

    def with_words(self, verdict: Prediction, words: Span) -> Prediction | None:
        """The verdict as the model would give it for these words, or None if it never would."""

    def themes(self, topics: Topics, reviews: int, listed: Mapping[str, str]) -> Themes:
        """Group the opinions of so many reviews. `listed` is a user's theme for some phrases."""
