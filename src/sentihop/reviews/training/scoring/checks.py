"""A measure of the model card that is one share, with the counts behind it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

# The measures whose corpus is the code of one of these languages.
TRANSLATED, WITHOUT_ARTICLES = "aspect_label_f1", "aspect_label_f1_without_articles"
LANGUAGES = {"en": "English", "es": "Spanish", "fr": "French", "de": "German"}
LANGUAGES |= {"zh": "Chinese", "ja": "Japanese"}


class Check(NamedTuple):
    measure: str
    corpus: str
    part: int
    whole: int

    @classmethod
    def of(cls, measure: str, corpus: str, outcomes: Iterable[bool]) -> Self:
        given = list(outcomes)
        return cls(measure, corpus, sum(given), len(given))
