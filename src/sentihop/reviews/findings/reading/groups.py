"""The groups that `--by` compares: a column's values, or the months of its dates."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import takewhile
from math import inf
from typing import NamedTuple
from unicodedata import normalize

from sentihop.core.errors import SentihopError
from sentihop.formats.rows import Row
from sentihop.reviews.findings.reading import dates

EMPTY, OTHERS = "(empty)", "(all others)"
MOST_VALUES = 10_000  # the days of 27 years
MOST_GROUPS = 36
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_MONTH = re.compile(r"\d{4}-(0[1-9]|1[0-2])")
_IDENTIFIER = re.compile(r"(?i:(?:\b|_)(?:id|sku|asin|isbn|code|number|no)\b)|[a-z]I[dD]\b")
_DATED = re.compile(
    r"(?i:(?:\b|_)(?:date|datetime|datum|month|timestamp|created|posted|published|stay|stayed"
    r"|visited|^at$)(?:\b|_))"
    r"|[a-z](?:Date|Month|At)\b"
)
_VERSIONED = re.compile(r"(?i)version|(?:\b|_)(?:release|build|firmware|ver|patch)(?:\b|_)")
_CALENDAR_VERSION = re.compile(r"v?20\d\d\.(?:[1-9]|1[0-2])\.(?:0|[1-9]\d*)(?:[.+-]\S+)?")
_LIKE_A_DATE = re.compile(r"(?i)(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d\d|.* ago")
STAMPS = "the column's numbers are read as dates: Unix times in UTC, or days such as 20250331"
SERIALS = "the column's numbers are read as a spreadsheet's dates, in which 45747 is 2025-03-31"
UNREAD = (
    "values such as {!r} show no sure month and year, so a change over time can be missed. "
    "Write them as 2025-03-31 or 2025-03"
)


class Groups(NamedTuple):
    names: list[str]  # months or numbers in order, or other values from the most reviews down
    index_of: dict[str, int]  # of each value
    notes: list[str]

    @property
    def months(self) -> int:
        """How many of the first names are months."""
        months = list(takewhile(_MONTH.fullmatch, self.names))
        return len(months) if months == sorted(months) and len(months) > 1 else 0


class GroupColumn:
    """A column of `--by`, with the value of each review so far."""

    def __init__(self, name: str) -> None:
        self.name, self.values, self._distinct = name, list[str](), dict[str, str]()

    def add(self, row: Row) -> None:
        value = value_of(row.cells.get(self.name), self.name, len(self._distinct))
        # Half of a character, which JSON can hold and UTF-8 cannot, stays an escape.
        value = value.encode(errors="backslashreplace").decode()
        self.values.append(self._distinct.setdefault(value, value))  # equal values share memory
        if len(self._distinct) > MOST_VALUES:
            raise SentihopError(
                f"--by {self.name} has more than {MOST_VALUES:,} different values by line "
                f"{row.line}. Name a column that many reviews share, such as a product or a date."
            )


def value_of(cell: object, column: str = "", values_so_far: int = 0) -> str:
    """A cell as text. A plain date is its month already, and no date keeps its time.

    A number that may be a Unix time waits for the rest of its column, until there are too many.
    """
    if cell is None or cell != cell:  # NaN is how data frames save an empty cell
        return EMPTY
    is_whole = isinstance(cell, float) and cell.is_integer()
    text = " ".join(normalize("NFC", f"{cell:.0f}" if is_whole else str(cell)).split())
    is_crowded = values_so_far > MOST_VALUES // 2 and not _IDENTIFIER.search(column)
    if not _DATED.search(column):
        if _is_of_versions(column) or _CALENDAR_VERSION.fullmatch(text):
            return text or EMPTY
    elif dates.serial_month(text):
        return text[:5]  # without its time of day
    elif month := dates.month_within(text):
        return month
    return (is_crowded and dates.stamp_month(text)) or dates.shortened(text) or EMPTY


def groups_of(reviews: Mapping[str, int], column: str = "") -> Groups:
    """`reviews` counts each value. Of several spellings, the commonest names the group."""
    months, notes = _months(reviews, column)
    usual: dict[str, str] = {}
    name_of, sizes = {}, Counter[str]()
    for value in sorted(reviews, key=lambda value: (-reviews[value], value)):
        name = months.get(value, value)
        folded = normalize("NFKC", name).casefold().removesuffix(".")
        name_of[value] = usual.setdefault(folded, name)
        sizes[name_of[value]] += reviews[value]
    names = _shown(sizes)
    if not notes and (unread := _unread_date(sizes, column)):
        notes.append(UNREAD.format(unread[: dates.LONGEST]))
    place = {name: index for index, name in enumerate(names)}
    index_of = {value: place.get(name, len(names)) for value, name in name_of.items()}
    if 2 * sum(sizes[name] for name in names) < sizes.total():
        notes.append(f"the column has {len(sizes):,} values, and most reviews are in {OTHERS}")
    return Groups(names + [OTHERS] * (len(sizes) > len(names)), index_of, notes)


def _is_of_versions(column: str) -> bool:
    return bool(_VERSIONED.search(column)) and not _DATED.search(column)


def _unread_date(sizes: Counter[str], column: str) -> str | None:
    """The commonest value that is no month, in a column that seems to be of dates."""
    others = [name for name, _ in sizes.most_common() if name != EMPTY]
    others = [name for name in others if not _MONTH.fullmatch(name)]
    is_dated = _DATED.search(column) or all(map(_LIKE_A_DATE.fullmatch, others))
    return others[0] if others and is_dated else None


def _shown(sizes: Counter[str]) -> list[str]:
    months = sorted(filter(_MONTH.fullmatch, sizes))
    names = [name for name, _ in sizes.most_common()]
    if 2 * sum(sizes[month] for month in months) > sizes.total() - sizes[EMPTY]:
        return (months[-MOST_GROUPS:] + [n for n in names if n not in months])[:MOST_GROUPS]
    names = names[:MOST_GROUPS]
    if all(_NUMBER.fullmatch(name) for name in names if name != EMPTY):
        names.sort(key=lambda name: inf if name == EMPTY else float(name))
    return names


def _months(values: Collection[str], column: str) -> tuple[dict[str, str], list[str]]:
    """The month of each date that only the whole column makes clear, and notes."""
    if _is_of_versions(column):
        return {}, []
    filled = [value for value in values if value != EMPTY and not _MONTH.fullmatch(value)]
    stamps = {value: month for value in filled if (month := dates.stamp_month(value))}
    if stamps and len(stamps) == len(filled) and not _IDENTIFIER.search(column):
        return stamps, [STAMPS]
    serials = {value: month for value in filled if (month := dates.serial_month(value))}
    if serials and len(serials) == len(filled) and _DATED.search(column):
        return serials, [SERIALS]
    return dates.year_last_months(filled)
