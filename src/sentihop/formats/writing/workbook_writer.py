"""Tables written a batch at a time as an Excel workbook, in which text stays text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from datetime import date
from itertools import chain
from types import MappingProxyType
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from sentihop.formats.cells import as_text
from sentihop.formats.temporary import blaming_tmpdir
from sentihop.formats.writing.writers import Batches, DoesNotFit

MAX_ROWS, MAX_COLUMNS, CELL_CHARACTERS = 1_048_576, 16_384, 32_767
DIGITS, FIRST_YEAR = 15, 1900  # Excel rounds a longer number, and has no earlier date
WIDEST_NAME = 30
REMEDY = "Write .csv, .jsonl or .parquet instead"
# What XML cannot hold or would change is written as _xHHHH_, and so is the _ of such a spelling.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class Sheet(NamedTuple):
    title: str
    columns: Sequence[str]
    batches: Batches
    widths: Mapping[str, int] = MappingProxyType({})  # in characters, of columns with long texts


def write_workbook(file: IO[bytes], sheets: Iterable[Sheet]) -> None:
    """The rows wait in temporary files, and reach `file` once all are there."""
    book = Workbook(write_only=True)
    with blaming_tmpdir():
        for sheet in sheets:
            with closing(book.create_sheet(sheet.title)) as page:
                page.freeze_panes = "A2"
                for number, name in enumerate(sheet.columns[:MAX_COLUMNS], 1):
                    width = sheet.widths.get(name, min(WIDEST_NAME, max(10, len(name) + 2)))
                    page.column_dimensions[get_column_letter(number)].width = width
                for row in _values(sheet.columns, sheet.batches):
                    page.append([_cell(page, value) for value in row])
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        ExcelWriter(book, archive).write_data()


def check_fit(columns: Sequence[str], batches: Batches) -> None:
    """Raise `DoesNotFit` now if a workbook cannot hold these rows."""
    for _ in _values(columns, batches):
        pass


def _values(names: Sequence[str], batches: Batches) -> Iterator[list[object]]:
    """The header and the rows, as Excel can hold them."""
    if len(names) > MAX_COLUMNS:
        raise DoesNotFit(
            f"The output has {len(names):,} columns, and Excel holds {MAX_COLUMNS:,}. {REMEDY}."
        )
    rows: Iterable[Iterable[object]] = (map(row.get, names) for batch in batches for row in batch)
    for number, row in enumerate(chain([names], rows), 1):
        if number > MAX_ROWS:
            raise DoesNotFit(
                f"The output has more than the {MAX_ROWS:,} rows that Excel holds. "
                f"{REMEDY}, or give the input in parts."
            )
        yield [_value(*pair, number) for pair in zip(row, names, strict=True)]


def _value(value: object, column: str, row: int) -> object:
    if not isinstance(value, str) and _has_its_type(value):
        return value
    text = as_text(value).encode(errors="backslashreplace").decode()
    text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if (length := len(text.encode("utf-16-le")) // 2) > CELL_CHARACTERS:  # an emoji counts twice
        raise DoesNotFit(
            f"Row {row:,} of the output has {length:,} characters in the column {column!r:.60} "
            f"({text[:30]!r}...), and a cell of Excel holds {CELL_CHARACTERS:,}. {REMEDY}."
        )
    return text or None


def _cell(page: Any, value: object) -> object:
    if not (isinstance(value, str) and value.startswith(("=", "#"))):
        return value
    cell = WriteOnlyCell(page, value)
    cell.data_type = "s"  # openpyxl has taken it for a formula or an error
    return cell


def _has_its_type(value: object) -> bool:
    """Whether Excel holds this as a number or a date without changing it."""
    if isinstance(value, date):
        return value.year >= FIRST_YEAR and getattr(value, "tzinfo", None) is None
    return isinstance(value, int | float) and abs(value) < 10**DIGITS
