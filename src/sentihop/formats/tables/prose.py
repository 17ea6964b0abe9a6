"""What a column's cells hold: free text, or numbers, flags, codes and ticked choices."""

import re
from collections.abc import Iterable
from statistics import median

_UNIT = r"(?:[km]|reviews?|ratings?|comments?|stars?|votes?|out of|[ap]m|utc|gmt|[tz])"
_NUMBER = rf"[^\w\s]{{0,2}}\d(?:[\W\d]|{_UNIT})*+"  # dates and times too
_AGO = r"(?:\d+|an?) \w+ ago"
_POLARITY = r"pos|neg|neu|positive|negative|neutral"
_CODE = r"(?:https?://|www\.)\S+|[^\s@]+@[^\s@]+\.\w+|(?=[a-z_-]*\d)[a-z\d_-]{16,}"
_VOTES = r"(?:\d[\d,. of]*|one )(?:people|persons?|users?) (?:found|like[ds]?) this[\w ]{0,20}\.?"
_DATUM = re.compile("|".join([_NUMBER, _AGO, _POLARITY, _CODE, _VOTES]), re.IGNORECASE)
_FLAG = re.compile("true|false|yes|no|y|n", re.IGNORECASE)
_LITERAL = re.compile(
    r"""\[\s*\]$|\[\s*[\[{]|\[\s*["'].*["']\s*\]$|\{\s*["'][^"']*["']\s*:""", re.S
)
_MISSING = frozenset({"", "-", "na", "n/a", "nan", "null"})
# Two characters of Thai, Lao, Japanese or Chinese, which have no spaces, count as a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\W\d_][^\s,;\u0e00-\u0eff\u3040-\u9fff]*")
_SCALE = re.compile(
    r"(?:(?:very|somewhat|extremely|strongly|slightly|fairly|quite|not|at all|neither \w+ nor) )*"
    r"(?:(?:dis|un)?(?:satisfied|agree|likely|important)|good|poor|bad|easy|difficult|well)",
    re.IGNORECASE,
)
_TO_THE_CUSTOMER = re.compile(
    r"^dear\b|\?$|\bsorry (?:to hear|for|about|(?:that )?you)|\b(?:we|i) (?:\w+ )?apologi[sz]e|"
    r"\b(?:glad|happy|pleased|delighted) (?:to hear|(?:that )?you)|"
    r"\bplease (?:contact|e-?mail|call)|"
    r"\bthank.{0,30}\bfor .{0,25}\b(?:review|feedback|words|rating|time to|visit|staying|choosing)",
    re.IGNORECASE,
)
_START = 300  # characters of a cell that are looked at
_LONGEST_DATUM = 2000
_CHOICE_WORDS = 4  # an answer that is ticked seldom has more
_CHOICE_REPEATS = 3


class Contents:
    """The first cells of one column."""

    def __init__(self, cells: Iterable[object]) -> None:
        decoded = (c.decode(errors="replace") if isinstance(c, bytes) else c for c in cells)
        self.filled = [cell for cell in decoded if not _is_missing(cell)]
        self.texts = [
            cell.strip()[:_START]
            for cell in self.filled
            if isinstance(cell, str) and _is_text(cell.strip())
        ]

    @property
    def holds_text(self) -> bool:
        """Whether half of the cells are texts. Among answers such as `no`, a few phrases do."""
        if 2 * len(self.texts) >= len(self.filled):
            return bool(self.texts)
        phrases = {text for text in self.texts if len(_WORD.findall(text)) > 1}
        flags = sum(bool(_FLAG.fullmatch(str(cell).strip())) for cell in self.filled)
        others = len(self.filled) - (flags if len(phrases) > 2 else 0)
        return bool(phrases) and 5 * len(self.texts) > others

    def has_phrases(self, fewest_words: int = 2, names_count: bool = False) -> bool:
        """Whether a third of the distinct texts have so many words, and are not names."""
        texts = [_WORD.findall(text) for text in set(self.texts)]
        phrases = sum(
            len(words) >= fewest_words and (names_count or not all(map(str.istitle, words)))
            for words in texts
        )
        return self.holds_text and 3 * phrases >= len(texts)

    @property
    def is_to_the_customer(self) -> bool:
        """Whether most texts are the owner's replies, or the questions of a survey."""
        return 2 * sum(bool(_TO_THE_CUSTOMER.search(text)) for text in self.texts) > len(self.texts)

    @property
    def is_choice(self) -> bool:
        """Whether the cells are a few short answers from a list, one or several in each."""
        parts = [part.strip() for text in self.texts for part in re.split("[,;]", text)]
        parts = [part for part in parts if " " in part] or parts
        if all(_SCALE.fullmatch(part) for part in parts):
            return True
        is_short = median(len(_WORD.findall(part)) for part in set(parts)) <= _CHOICE_WORDS
        return is_short and len(parts) >= _CHOICE_REPEATS * len(set(parts))


def is_datum(cell: object) -> bool:
    """Whether the cell is a number, a date, a polarity, an address or a code."""
    if isinstance(cell, str):
        return len(cell) < _LONGEST_DATUM and bool(_DATUM.fullmatch(cell.strip()))
    return not _is_missing(cell)


def _is_text(cell: str) -> bool:
    return not (is_datum(cell) or _FLAG.fullmatch(cell) or _LITERAL.match(cell))


def _is_missing(cell: object) -> bool:
    if isinstance(cell, str):
        return cell.strip().lower() in _MISSING
    return cell is None or (isinstance(cell, float) and cell != cell)
