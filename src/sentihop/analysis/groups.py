"""The groups that `--by` compares: a column's values, or the months of its dates."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple
from unicodedata import normalize

EMPTY, OTHERS = "(empty)", "(all others)"
MOST_VALUES = 10_000  # the days of 27 years
MOST_GROUPS = 36
_TIME = r"(?:[T, ]+\d{1,2}:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.]\d\d?{_TIME}")
_YEAR_LAST = re.compile(rf"((\d\d?)[-/.](\d\d?)[-/.](\d{{4}})){_TIME}")
_MONTH = re.compile(r"\d{4}-(0[1-9]|1[0-2])")
AMBIGUOUS = (
    "the dates could have the day or the month first, so each stands alone. "
    "Write them as 2025-03-31 to compare months"
)


class Groups(NamedTuple):
    names: list[str]  # months in order, or other values from the most reviews down
    index_of: dict[str, int]  # of each value
    notes: list[str]


def value_of(cell: object) -> str:
    """A cell as text. A date with its year first is its month already, and none keeps its time."""
    if cell is None or cell != cell:  # NaN is how data frames save an empty cell
        return EMPTY
    is_whole = isinstance(cell, float) and cell.is_integer()
    text = " ".join(normalize("NFC", f"{cell:.0f}" if is_whole else str(cell)).split())
    if (date := _YEAR_FIRST.fullmatch(text)) and 1 <= int(date[2]) <= 12:
        return f"{date[1]}-{int(date[2]):02}"
    date = _YEAR_LAST.fullmatch(text)
    return date[1] if date else text or EMPTY


def groups_of(reviews: Mapping[str, int]) -> Groups:
    """`reviews` counts each value. Values that differ in case take the commonest spelling."""
    months, notes = _months(reviews)
    usual: dict[str, str] = {}
    name_of, sizes = {}, Counter[str]()
    for value in sorted(reviews, key=lambda value: (-reviews[value], value)):
        name = months.get(value, value)
        name_of[value] = usual.setdefault(name.casefold(), name)
        sizes[name_of[value]] += reviews[value]
    if (
        2 * sum(sizes[name] for name in sizes if _MONTH.fullmatch(name))
        > sizes.total() - sizes[EMPTY]
    ):
        latest = sorted(sizes, key=lambda name: (bool(_MONTH.fullmatch(name)), name))
        names = sorted(latest[-MOST_GROUPS:], key=lambda name: (not _MONTH.fullmatch(name), name))
    else:
        names = [name for name, _ in sizes.most_common(MOST_GROUPS)]
    place = {name: index for index, name in enumerate(names)}
    index_of = {value: place.get(name, len(names)) for value, name in name_of.items()}
    return Groups(names + [OTHERS] * (len(sizes) > len(names)), index_of, notes)


def _months(reviews: Mapping[str, int]) -> tuple[dict[str, str], list[str]]:
    """Of dates such as 03/04/2025, if the column as a whole shows which number is the month."""
    dates = [date for value in reviews if (date := _YEAR_LAST.fullmatch(value))]
    fitting = [part for part in (2, 3) if all(1 <= int(date[part]) <= 12 for date in dates)]
    if len(fitting) != 1:
        return {}, [AMBIGUOUS] * bool(dates)
    return {date[0]: f"{date[4]}-{int(date[fitting[0]]):02}" for date in dates}, []
