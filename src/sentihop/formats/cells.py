"""From the cells of a table's row to an example, the same for every format."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from sentihop.core.records import Example
from sentihop.formats import limits, terms
from sentihop.formats.options import ReadOptions
from sentihop.formats.rows import Record, Row

NO_TEXT = "the text is empty"
TOO_LONG = f"the text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters"
HALF_CHARACTER = "the text holds half of a Unicode character"
NESTED = "a cell holds a list or an object where one value is needed"
NO_ASPECT = "the aspect is empty"
BAD_OFFSETS = "the offsets are not a span of the text"
EXTRA_CELLS = "the row has more cells than the header (is a text missing its quotes?)"
NO_OFFSETS = (-1, -1)  # stands for offsets that are given but are not whole numbers

_WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,15})(?:[.,]0+)?\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")


class _NestedCell(Exception):
    pass


def interpret(
    records: Iterable[Record], roles: Mapping[str, str], options: ReadOptions
) -> Iterator[Row]:
    """One row for each record. `roles` says which column holds what."""
    columns = [roles.get(role) for role in ("text", "label", "aspect", "start", "end")]
    has_aspects = "aspect" in roles or "start" in roles
    for line, cells, reason, repairs in records:
        try:
            text, label, term, start, end = [_string(cells.get(c)) if c else "" for c in columns]
        except _NestedCell:
            reason = NESTED
        if reason := reason or text_fault(text):
            yield Row(line, cells, "", None, reason)
        elif not has_aspects:
            yield Row(line, cells, text, Example(text, label=clean_label(label)), None, repairs)
        else:
            span, note = _place(text, term.strip(), start, end, roles, options)
            if span is None:
                yield Row(line, cells, text, None, note)
            else:
                example = Example(text, *span, clean_label(label))
                yield Row(line, cells, text, example, None, (*repairs, note) if note else repairs)


def record(
    line: int, columns: Sequence[str], values: Sequence[object], repairs: tuple[str, ...] = ()
) -> Record:
    """Put values under their column names. Values beyond the header are kept, and are a fault."""
    cells = dict(zip(columns, values, strict=False))
    if len(values) < len(columns):
        cells |= dict.fromkeys(columns[len(values) :])
    elif len(values) > len(columns):
        beyond = enumerate(values[len(columns) :], len(columns) + 1)
        if extra := {f"column_{i}": value for i, value in beyond if not is_blank([value])}:
            return Record(line, cells | extra, EXTRA_CELLS)
    return Record(line, cells, None, repairs)


def is_blank(values: Iterable[object]) -> bool:
    return not any(value is not None and str(value).strip() for value in values)


def text_fault(text: str) -> str | None:
    """Why no model can be given this text, if that is so."""
    if not text or text.isspace():
        return NO_TEXT
    if len(text) > limits.TEXT_CHARACTERS:
        return TOO_LONG
    return HALF_CHARACTER if not text.isascii() and _SURROGATE.search(text) else None


@lru_cache(maxsize=256)
def clean_label(value: str) -> str | None:
    """`Positive ` and `positive.` are `positive`, and `1.0` is `1`. An empty label is none."""
    if (number := whole_number(value)) is not None:
        return str(number)
    return " ".join(unicodedata.normalize("NFKC", value).lower().split()).rstrip(".") or None


def whole_number(value: str) -> int | None:
    """12 from `12`, and from `12.0` or `12,0` as spreadsheets save it."""
    match = _WHOLE_NUMBER.fullmatch(value)
    return int(match[1]) if match else None


def _string(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None or value != value:  # NaN is how data frames save an empty cell
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, list | dict):
        raise _NestedCell
    return str(value)


def _place(
    text: str, term: str, start: str, end: str, roles: Mapping[str, str], options: ReadOptions
) -> terms.Placement:
    offsets = None
    if start.strip() or end.strip():
        first = whole_number(start)
        last = whole_number(end) if end.strip() or first is None else first + len(term)
        offsets = NO_OFFSETS if first is None or last is None else (first, last)
    if term:
        return terms.place(text, term, offsets, options.ignore_case)
    if "aspect" in roles or offsets is None:
        return terms.Placement(None, NO_ASPECT)
    if 0 <= offsets[0] < offsets[1] <= len(text) and text[offsets[0] : offsets[1]].strip():
        return terms.Placement(offsets)
    return terms.Placement(None, BAD_OFFSETS)
