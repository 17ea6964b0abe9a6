"""Which languages a model reads, and what to do about a text in another."""

from collections.abc import Collection, Container
from typing import NamedTuple

from sentihop.reviews.model.base_model import LANGUAGES, MULTILINGUAL
from sentihop.text.language import (
    REMEDY,
    SHOWN_LANGUAGES,
    UNLIKELY,
    likely_languages,
    other_language,
)

UNTRUSTED = (
    "the text seems to be in another language ({}) than the model's ({}), so the result cannot be "
    "trusted"
)
# The detector's codes for other standards and dialects of those languages.
_READ = {*LANGUAGES, "no", "nn", "bs", "sh", "ckb", "arz", "wuu", "yue"}


class Languages(NamedTuple):
    own: str  # the code in the model's bundle
    are_many: bool = False  # it reads all those of the multilingual base
    is_general: bool = False  # so that `multilingual` could take its place

    def __str__(self) -> str:
        return f"{len(LANGUAGES)} languages" if self.are_many else self.own

    def other(self, text: str, expected: Container[str] = ()) -> str | None:
        """The text's language, if the model surely cannot read that."""
        if not self.are_many:
            return other_language(text, self.own, expected)
        likely = likely_languages(text)
        if any(code in _READ and score > UNLIKELY / 2 for code, score in likely.items()):
            return None
        return other_language(text, "en", expected)

    def remedy(self, others: Collection[str]) -> str:
        if self.are_many or not self.is_general or _READ.isdisjoint(others):
            return REMEDY
        read = ", ".join([code for code in others if code in _READ][:SHOWN_LANGUAGES])
        return f"Use --model {MULTILINGUAL}, which reads {read} and many more"

    def warnings(self, text: str) -> list[str]:
        """For a single text, which is read whatever its language."""
        other = self.other(text)
        return [f"{UNTRUSTED.format(other, self)}. {self.remedy([other])}"] if other else []
