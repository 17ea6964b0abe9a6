"""Excel workbooks (.xlsx)."""

import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from sentihop.core.errors import SentihopError
from sentihop.formats import limits
from sentihop.formats.cells import interpret, is_blank, record
from sentihop.formats.columns import assign_roles, column_names, find_header
from sentihop.formats.input_file import InputFile
from sentihop.formats.options import ReadOptions, spelled
from sentihop.formats.rows import RowStream


def read_excel(source: InputFile, options: ReadOptions) -> RowStream:
    """The named sheet, or else the only visible one that has a text column."""
    file = source.seekable()
    with _reading(source), warnings.catch_warnings():
        size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        if size > limits.WORKBOOK_BYTES:
            raise source.error(
                f"unpacks to {size:,} bytes, over the limit of {limits.WORKBOOK_BYTES:,}. "
                "Save the sheet as CSV, which has no such limit."
            )
        warnings.simplefilter("ignore", UserWarning)  # about styles, which are not read
        workbook = load_workbook(file, read_only=True, data_only=True)
    source.stack.callback(workbook.close)

    sheet = _choose_sheet(source, workbook.worksheets, options)
    head = _head(source, sheet)
    _, index = find_header(head, options)
    width = max(map(len, head), default=0)  # cells are never misaligned, so none is one too many
    columns = column_names([*head[index], *[None] * (width - len(head[index]))] if head else [])
    roles = assign_roles(source, columns, options, index + 1)
    records = (
        record(number, columns, values)._replace(reason=None)
        for number, values in islice(enumerate(_values(source, sheet), 1), index + 1, None)
        if not is_blank(values)
    )
    return RowStream("excel", columns, roles, interpret(records, roles, options), index + 1)


def _choose_sheet(source: InputFile, sheets: Sequence[Any], options: ReadOptions) -> Any:
    if options.sheet is not None:
        chosen = [sheet for sheet in sheets if sheet.title.casefold() == options.sheet.casefold()]
        problem = f"has no sheet named {options.sheet!r}"
    else:
        sheets = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        chosen = [sheet for sheet in sheets if find_header(_head(source, sheet), options)[0]]
        sheets = chosen = chosen or sheets[:1]  # then the error is about the first one's columns
        problem = f"has {len(chosen)} sheets with a text column"
    if len(chosen) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in sheets)
        raise source.error(f"{problem}. Choose one of {titles} with {spelled('sheet')}.")
    return chosen[0]


def _head(source: InputFile, sheet: Any) -> list[list[object]]:
    return list(islice(_values(source, sheet), limits.HEADER_ROWS))


def _values(source: InputFile, sheet: Any) -> Iterator[list[object]]:
    sheet.reset_dimensions()  # some programs state a size that would cut rows off
    with _reading(source):
        for row in sheet.iter_rows(values_only=True):
            values = [unescape(value) if isinstance(value, str) else value for value in row]
            while values and values[-1] is None:
                values.pop()
            yield values


@contextmanager
def _reading(source: InputFile) -> Iterator[None]:
    try:
        yield
    except SentihopError:
        raise
    except Exception as error:  # openpyxl has no error of its own: damage raises nearly anything
        cause = str(error).partition("\n")[0]
        raise source.error(
            f"is not a whole Excel workbook ({cause}). Save it again as .xlsx or CSV; if it is an "
            "archive, unpack it."
        ) from None
