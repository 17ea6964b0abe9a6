"""Which languages a model reads, and what to do about a text in another."""

from collections import Counter
from collections.abc import Collection, Container
from typing import NamedTuple

from sentihop.text.language import UNLIKELY, likely_languages, other_language

MIN_SHARE = 0.01  # false alarms stay below it, even in a file of three-word reviews
# The first rows are all checked, and then every 23rd: a prime, so that no pattern of rows fits it.
ALL_ROWS, STRIDE = 10_000, 23
SHOWN_LANGUAGES, SHOWN_LINES = 3, 5
REMEDY = "Translate the text, or use a model that was trained on its language"
UNTRUSTED = (
    "the text seems to be in another language ({}) than the model's ({}), so the result cannot be "
    "trusted"
)
MULTILINGUAL = "multilingual"  # the shipped model of many languages
# Those that its base's model card lists.
LANGUAGES = """
    ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms
    my nb nl pl pt ro ru sk sl sq sr sv th tr uk ur vi zh
""".split()  # noqa: SIM905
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


def commonest_codes(texts: Counter[str]) -> str:
    """From the number of texts in each language."""
    codes = ", ".join(code for code, _ in texts.most_common(SHOWN_LANGUAGES))
    return codes + " and others" * (len(texts) > SHOWN_LANGUAGES)


class LanguageCheck:
    """Counts a file's rows by language, in constant memory. Without languages, it does nothing."""

    def __init__(self, languages: Languages | None) -> None:
        self.languages, self._rows = languages, 0
        self._others: Counter[str] = Counter()
        self._lines: list[int] = []

    def add(self, text: str, line: int) -> None:
        if not self.languages or not text:
            return
        self._rows += 1
        weight = 1 if self._rows <= ALL_ROWS else STRIDE
        if self._rows % weight == 0 and (other := self.languages.other(text)):
            self._others[other] += weight
            self._lines = [*self._lines, line][:SHOWN_LINES]

    def warnings(self) -> list[str]:
        others = min(self._others.total(), self._rows)
        if not self.languages or not others or others < MIN_SHARE * self._rows:
            return []
        amount = f"{others:,} of {self._rows:,}" if self._rows <= ALL_ROWS else "from a sample"
        codes = commonest_codes(self._others)
        lines = ", ".join(map(str, self._lines)) + ", ..." * (others > SHOWN_LINES)
        return [
            f"{others / self._rows:.0%} of the rows ({amount}) seem to be in another language "
            f"({codes}) than the model's ({self.languages}), so their labels cannot be trusted "
            f"(line{'s' * (others > 1)} {lines}). " + self.languages.remedy(self._others)
        ]
