"""The groups that `--by` compares: a column's values, or the months of its dates."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from math import inf
from typing import NamedTuple
from unicodedata import normalize

EMPTY, OTHERS = "(empty)", "(all others)"
MOST_VALUES = 10_000  # the days of 27 years
MOST_GROUPS = 36
_TIME = re.compile(r"[T, ]+\d{1,2}:\d\d.*")
# Dates that say which part is the month, and those whose first two numbers may each be.
_PLAIN_DATES = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%B %d, %Y", "%b %d, %Y"]
_PLAIN_DATES += ["%d %B %Y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y"]
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})|(\d\d?)/(\d\d?)/(\d\d)")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_MONTH = re.compile(r"\d{4}-(0[1-9]|1[0-2])")
AMBIGUOUS = (
    "the dates could have the day or the month first, so each stands alone. "
    "Write them as 2025-03-31 to compare months"
)


class Groups(NamedTuple):
    names: list[str]  # months or numbers in order, or other values from the most reviews down
    index_of: dict[str, int]  # of each value
    notes: list[str]


def value_of(cell: object) -> str:
    """A cell as text. A plain date is its month already, and no date keeps its time."""
    if cell is None or cell != cell:  # NaN is how data frames save an empty cell
        return EMPTY
    is_whole = isinstance(cell, float) and cell.is_integer()
    text = " ".join(normalize("NFC", f"{cell:.0f}" if is_whole else str(cell)).split())
    return _date(_TIME.sub("", text)) or text or EMPTY


def groups_of(reviews: Mapping[str, int]) -> Groups:
    """`reviews` counts each value. Values that differ in case take the commonest spelling."""
    months, notes = _months(reviews)
    usual: dict[str, str] = {}
    name_of, sizes = {}, Counter[str]()
    for value in sorted(reviews, key=lambda value: (-reviews[value], value)):
        name = months.get(value, value)
        name_of[value] = usual.setdefault(name.casefold(), name)
        sizes[name_of[value]] += reviews[value]
    names = _shown(sizes)
    place = {name: index for index, name in enumerate(names)}
    index_of = {value: place.get(name, len(names)) for value, name in name_of.items()}
    if 2 * sum(sizes[name] for name in names) < sizes.total():
        notes.append(f"the column has {len(sizes):,} values, and most reviews are in {OTHERS}")
    return Groups(names + [OTHERS] * (len(sizes) > len(names)), index_of, notes)


def _shown(sizes: Counter[str]) -> list[str]:
    months = sorted(filter(_MONTH.fullmatch, sizes))
    names = [name for name, _ in sizes.most_common()]
    if 2 * sum(sizes[month] for month in months) > sizes.total() - sizes[EMPTY]:
        return (months[-MOST_GROUPS:] + [n for n in names if n not in months])[:MOST_GROUPS]
    names = names[:MOST_GROUPS]
    if all(_NUMBER.fullmatch(name) for name in names if name != EMPTY):
        names.sort(key=lambda name: inf if name == EMPTY else float(name))
    return names


@lru_cache(maxsize=MOST_VALUES)
def _date(text: str) -> str | None:
    for form in _PLAIN_DATES:
        with suppress(ValueError):
            return f"{datetime.strptime(text, form):%Y-%m}"
    return text if _YEAR_LAST.fullmatch(text) else None


def _months(reviews: Mapping[str, int]) -> tuple[dict[str, str], list[str]]:
    """Of dates such as 03/04/2025, if the column as a whole shows which number is the month."""
    found = filter(None, map(_YEAR_LAST.fullmatch, reviews))
    dates = {date[0]: [int(part) for part in date.groups() if part] for date in found}
    fitting = [at for at in (0, 1) if all(1 <= parts[at] <= 12 for parts in dates.values())]
    if len(fitting) != 1:
        return {}, [AMBIGUOUS] * bool(dates)
    return {
        value: f"{year + 2000 * (year < 100)}-{first[fitting[0]]:02}"
        for value, (*first, year) in dates.items()
    }, []
