"""The month of a date, however it is written. dateutil reads it, and is never left to guess."""

import re
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from dateutil import parser

LONGEST = 80  # characters
AMBIGUOUS = (
    "the dates could have the day or the month first, so each stands alone. "
    "Write them as 2025-03-31 to compare months"
)
# A time of day with its zone. The year may follow it, as in "Fri Sep 4 11:35:00 +0000 2015".
_CLOCK = re.compile(r"(?<=\d)(?:T|,? +(?:at )?)\d\d?[:.]\d\d.*?(?= \d{4}$|$)")
# dateutil makes a date of "5" or of the version "1.2.10", so a date must show its year.
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|^\d\d?(?:/\d\d?/|[- ][A-Za-z]{3,9}[- ])\d\d$")
_YEAR_LAST = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?)[-/., ]+(\d\d?)[-/., ]+(?:\d\d){1,2}")
# Unix time from 2001 to 2033, in seconds or thousandths of them; or a day as 20150904.
_STAMP = re.compile(
    r"(1\d{9})(?:\d{3}){0,3}(?:\.\d+)?|(19\d\d|20\d\d)(0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
)
_SERIAL = re.compile(r"(3[7-9]|4\d)\d{3}(?:[.,]\d+)?")  # Excel's number of a day from 2001 to 2036
_EXCEL_ZERO = datetime(1899, 12, 30)
# As in "Reviewed in Canada on March 3, 2025", "Stayed in May 2025" and "Date of visit: May 2025".
_LEAD = re.compile(r"(?i)^(?:\D+ on|(?:\w+ed|written)(?:.* in)?:?|(?:\D+ )?date\b\D*:) (?=\w)")
_MONTH_NAME = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_NAMED_DATE = re.compile(rf"(?i)\b{_MONTH_NAME}(?: \d\d?(?:st|nd|rd|th)?)?,? (?:19|20)\d\d\b")
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 1)  # for the parts that a text lacks


def shortened(text: str) -> str:
    """A date's month if that is sure, or else its day. Any other text stays as it is."""
    if len(text) > LONGEST or not _YEAR.search(day := _CLOCK.sub("", _LEAD.sub("", text), 1)):
        return text
    if _YEAR_LAST.fullmatch(day):
        return day
    return _month(day) or text


def month_within(text: str) -> str | None:
    """The month of the one date among other words, as in "2 nights · March 2025"."""
    found = _NAMED_DATE.findall(text[: 2 * LONGEST])
    return _month(found[0]) if len(found) == 1 else None


def is_day(text: str) -> bool:
    """Whether it looks like a date with its day, or a Unix time. It is quick, and no proof."""
    has_day = len(text) <= LONGEST and len(re.findall(r"\d+", text)) > 1 + (len(text) <= 7)
    return bool((has_day and _YEAR.search(_CLOCK.sub("", text, 1))) or _STAMP.fullmatch(text))


def stamp_month(text: str) -> str | None:
    """The month of a number that may be a time. Only its whole column can tell that."""
    if not (stamp := _STAMP.fullmatch(text)):
        return None
    if stamp[1]:
        return f"{datetime.fromtimestamp(int(stamp[1]), UTC):%Y-%m}"
    return f"{stamp[2]}-{stamp[3]}"


def serial_month(text: str) -> str | None:
    """The month of a spreadsheet's number for a day. Only its column's name can tell that."""
    is_serial = _SERIAL.fullmatch(text)
    return f"{_EXCEL_ZERO + timedelta(int(text[:5])):%Y-%m}" if is_serial else None


def year_last_months(values: Collection[str]) -> tuple[dict[str, str], list[str]]:
    """The months of dates such as 03/04/2025, if the column shows which number is the month."""
    found = (_YEAR_LAST.fullmatch(value) for value in values if _YEAR.search(value))
    dates = [date for date in found if date and _month(date[0])]
    readings = [
        {date[0]: _month(date[0], is_day_first=at == 2) or date[0] for date in dates}
        for at in (1, 2)
        if all(1 <= int(date[at]) <= 12 for date in dates)
    ]
    return (readings[0], []) if readings and readings[0] == readings[-1] else ({}, [AMBIGUOUS])


@lru_cache(maxsize=10_000)
def _month(text: str, is_day_first: bool = False) -> str | None:
    if text.replace(".", "", 1).isdigit():
        return None
    try:
        dates = [
            parser.parse(text, default=d, dayfirst=is_day_first, ignoretz=True) for d in _DEFAULTS
        ]
    except (ValueError, ArithmeticError):
        return None
    first, second = (f"{date:%Y-%m}" for date in dates)
    return first if first == second else None
