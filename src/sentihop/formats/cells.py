"""From the cells of a table's row to an example, the same for every format."""

import ast
import json
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from sentihop.core.records import Example
from sentihop.corpus.options import ReadOptions
from sentihop.formats import limits, terms
from sentihop.formats.rows import Record, Row

NO_TEXT = "the text is empty"
TOO_LONG = f"the text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters"
HALF_CHARACTER = "the text holds half of a Unicode character"
NESTED = "a cell holds a list or an object where one value is needed"
ERROR_TEXT = "the text is a spreadsheet's error value, such as #NAME?"
ERROR_LABEL = "the label is a spreadsheet's error value, such as #N/A, and is read as empty"
NESTED_LABEL = "the label is a list or an object, and is read as empty"
EXTRA_CELLS = "the row has more cells than the header (is a text missing its quotes?)"
NO_OFFSETS = (-1, -1)  # stands for offsets that are given but are not whole numbers

_ERROR_VALUE = re.compile(r"#(N/A|(NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|ERROR)!|NAME\?)")
_WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,15})(?:[.,]0+)?\s*")
_EXPONENT = re.compile(r"\s*\d(\.\d+)?[eE]\+?0?\d\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Text that is copied from a web page has no-break spaces between its values. Strings keep theirs.
_NO_BREAK = re.compile(r"""('(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?)|\xa0""")


def interpret(
    records: Iterable[Record], roles: Mapping[str, str], options: ReadOptions
) -> Iterator[Row]:
    """One row for each record. `roles` says which column holds what."""
    columns = [roles.get(role) for role in ("text", "aspect", "start", "end", "ordinal")]
    label_column = roles.get("label")
    has_aspects = "aspect" in roles or "start" in roles
    for line, cells, reason, repairs in records:
        values: list[Any] = [cells.get(column) if column else "" for column in columns]
        if set(map(type, values)) != {str}:  # in most files, every cell is a string already
            if any(isinstance(value, (list, dict)) for value in values):
                reason = NESTED
            values = [cell_text(value) for value in values]
        text, term, start, end, ordinal = values
        if reason := reason or text_fault(text):
            yield Row(line, cells, "", None, reason)
            continue
        label, note = _label(cells.get(label_column)) if label_column else ("", None)
        repairs = (*repairs, note) if note else repairs
        if not has_aspects:
            yield Row(line, cells, text, Example(text, label=clean_label(label)), None, repairs)
            continue
        term = term.strip()
        offsets = given_offsets(start, end, term) if start or end else None
        offsets = offsets or (_nth(text, term, ordinal) if ordinal.strip() else None)
        if not term and "aspect" in roles:
            offsets = None
        span, note = terms.place(text, term, offsets, options.ignore_case or bool(ordinal))
        if span is None:
            yield Row(line, cells, text, None, note)
        else:
            example = Example(text, *span, clean_label(label))
            yield Row(line, cells, text, example, None, (*repairs, note) if note else repairs)


def given_offsets(start: str, end: str, term: str) -> terms.Span | None:
    if not (start.strip() or end.strip()):
        return None
    first = whole_number(start)
    last = whole_number(end) if end.strip() or first is None else first + len(term)
    return NO_OFFSETS if first is None or last is None else (first, last)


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
    if text[0] == "#" and _ERROR_VALUE.fullmatch(text):
        return ERROR_TEXT
    return HALF_CHARACTER if not text.isascii() and _SURROGATE.search(text) else None


@lru_cache(maxsize=256)
def clean_label(value: str) -> str | None:
    """`Positive ` and `positive.` are `positive`, and `1.0` is `1`. An empty label is none."""
    if _ERROR_VALUE.fullmatch(value):
        return None
    if (number := whole_number(value)) is not None:
        return str(number)
    return " ".join(unicodedata.normalize("NFKC", value).lower().split()).rstrip(".") or None


def whole_number(value: str) -> int | None:
    """12 from `12`, and from `12.0`, `12,0` or `1.2E+01` as spreadsheets save it."""
    if match := _WHOLE_NUMBER.fullmatch(value):
        return int(match[1])
    return int(float(value)) if _EXPONENT.fullmatch(value) and float(value).is_integer() else None


def cell_text(value: object) -> str:
    """A cell as it is read. Bytes that are not UTF-8 stay broken, for `text_fault` to find."""
    if isinstance(value, str):
        return value
    if value is None or value != value:  # NaN is how data frames save an empty cell
        return ""
    return value.decode(errors="surrogateescape") if isinstance(value, bytes) else str(value)


def parse_literal(text: str) -> object:
    """A value in JSON or as Python prints it; None if broken or over the limit. Nothing is run."""
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    if len(text) > limits.LITERAL_CHARACTERS:
        return None
    faults = suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
    with faults, warnings.catch_warnings(action="ignore"):  # of unknown escapes, such as \d
        return ast.literal_eval(_NO_BREAK.sub(lambda match: match[1] or " ", text).strip())
    return None


def as_text(value: object) -> str:
    """A cell as it is written: a list or an object as JSON, and broken bytes as escapes."""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return as_json(value) if isinstance(value, (list, dict)) else cell_text(value)


def as_json(value: object) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=as_text)
    except ValueError:  # JSON has no NaN or infinity, so they become null
        lenient = json.dumps(value, default=as_text)
        return as_json(json.loads(lenient, parse_constant=lambda _: None))


def _label(value: object) -> tuple[str, str | None]:
    """The label, and why it is read as empty if it is."""
    # doccano lists a text's labels, one from each person who gave one.
    if isinstance(value, list) and all(label == value[0] for label in value):
        value = value[0] if value else None
    if isinstance(value, list | dict):
        return "", NESTED_LABEL
    label = cell_text(value)
    return ("", ERROR_LABEL) if "#" in label and _ERROR_VALUE.fullmatch(label) else (label, None)


def _nth(text: str, term: str, ordinal: str) -> terms.Span:
    """SetFit's ordinal counts the term's occurrences from 0, those inside other words too."""
    starts = [match.start() for match in re.finditer(f"(?={re.escape(term)})", text)]
    spans = [(start, start + len(term)) for start in starts] or terms.occurrences(text, term)
    index = whole_number(ordinal)
    return spans[index] if index is not None and 0 <= index < len(spans) else NO_OFFSETS
