"""A table written a batch at a time as an Excel workbook, in which text stays text."""

import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import date
from itertools import chain
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.writer.excel import ExcelWriter

from sentihop.core.errors import SentihopError
from sentihop.formats.writers import Batches, as_text

MOST_ROWS, MOST_COLUMNS, CELL_CHARACTERS = 1_048_576, 16_384, 32_767
DIGITS, FIRST_YEAR = 15, 1900  # Excel rounds a longer number, and has no earlier date
REMEDY = "Write .csv, .jsonl or .parquet instead"
# What XML cannot hold or would change is written as _xHHHH_, and so is the _ of such a spelling.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(file: IO[bytes], names: Sequence[str], batches: Batches) -> None:
    """The rows wait in a temporary file, and reach `file` once all are there."""
    if len(names) > MOST_COLUMNS:
        raise SentihopError(
            f"The output has {len(names):,} columns, and Excel holds {MOST_COLUMNS:,}. {REMEDY}."
        )
    book = Workbook(write_only=True)
    sheet = book.create_sheet("predictions")
    sheet.freeze_panes = "A2"
    try:
        with closing(sheet):
            _fill(sheet, names, batches)
    except OSError as error:
        raise SentihopError(
            f"The workbook's temporary file cannot be written: {error.strerror}. "
            "Set TMPDIR to a folder with more room."
        ) from None
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        ExcelWriter(book, archive).write_data()


def _fill(sheet: Any, names: Sequence[str], batches: Batches) -> None:
    rows: Iterable[Iterable[object]] = (map(row.get, names) for batch in batches for row in batch)
    for number, row in enumerate(chain([names], rows), 1):
        if number > MOST_ROWS:
            raise SentihopError(
                f"The output has more than the {MOST_ROWS:,} rows that Excel holds. "
                f"{REMEDY}, or give the input in parts."
            )
        sheet.append([_cell(sheet, *pair, number) for pair in zip(row, names, strict=True)])


def _cell(sheet: Any, value: object, column: str, row: int) -> object:
    if not isinstance(value, str) and _has_its_type(value):
        return value
    text = as_text(value).encode(errors="backslashreplace").decode()
    text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if (length := len(text.encode("utf-16-le")) // 2) > CELL_CHARACTERS:  # an emoji counts twice
        raise SentihopError(
            f"Row {row:,} of the output has {length:,} characters in the column {column!r:.60} "
            f"({text[:30]!r}...), and a cell of Excel holds {CELL_CHARACTERS:,}. {REMEDY}."
        )
    if not text.startswith(("=", "#")):
        return text or None
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # openpyxl has taken it for a formula or an error
    return cell


def _has_its_type(value: object) -> bool:
    """Whether Excel holds this as a number or a date without changing it."""
    if isinstance(value, date):
        return value.year >= FIRST_YEAR and getattr(value, "tzinfo", None) is None
    return isinstance(value, int | float) and abs(value) < 10**DIGITS
