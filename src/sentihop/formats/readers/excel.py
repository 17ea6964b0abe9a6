"""Excel workbooks (.xlsx)."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO, Any

from openpyxl import load_workbook
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from sentihop.corpus.options import ReadOptions, spelled
from sentihop.formats import limits
from sentihop.formats.cells import is_blank, record
from sentihop.formats.columns import column_names
from sentihop.formats.input_file import InputFile
from sentihop.formats.rows import RowStream
from sentihop.formats.tables.header import find_header, may_be_header, without_header
from sentihop.formats.tables.stream import table_stream
from sentihop.formats.tables.text_columns import text_columns

KIND = "Excel workbook"
REMEDY = "Save it again as .xlsx or CSV; if it is an archive, unpack it."
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/")
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")

_Row = tuple[int, list[object]]


def read_excel(source: InputFile, options: ReadOptions) -> RowStream:
    """The named sheet, or else the only visible one that has a text column."""
    file = source.seekable()
    with source.parsing(KIND, REMEDY), warnings.catch_warnings():
        archive = zipfile.ZipFile(file)
        size = sum(member.file_size for member in archive.infolist())
        if size > limits.UNPACKED_BYTES:
            raise source.error(
                f"unpacks to {size:,} bytes, over the limit of {limits.UNPACKED_BYTES:,}. "
                "Save the sheet as CSV, which has no such limit."
            )
        warnings.simplefilter("ignore", UserWarning)  # about styles, which are not read
        if _STRICT.search(archive.read("_rels/.rels")):
            file = _transitional(archive)
        workbook = load_workbook(file, read_only=True, data_only=True)
    source.stack.callback(workbook.close)

    sheet = _choose_sheet(source, workbook.worksheets, options)
    head = _head(source, sheet)
    width = max(map(len, head), default=0)  # cells are never misaligned, so none is one too many
    if options.no_header and width:
        header_row, (columns, options) = 0, without_header(head, width, options)
    else:
        header_row = find_header(head, options)[1] + 1
        names = head[header_row - 1] if head else []
        columns = column_names([*names, *[None] * (width - len(names))])
    with source.parsing(KIND, REMEDY):  # openpyxl's streaming reader lacks the merged ranges
        ranges = _MERGED.findall(archive.read(sheet._worksheet_path))
        merged = [range_boundaries(cells.decode()) for cells in ranges]
    rows = islice(enumerate(_values(source, sheet), 1), header_row, None)
    records = (
        record(n, columns, values)._replace(reason=None) for n, values in _filled(rows, merged)
    )
    return table_stream("excel", source, columns, records, options, header_row or None, "row")


def _transitional(archive: zipfile.ZipFile) -> IO[bytes]:
    """A Strict Open XML workbook under the usual namespaces, the only ones that openpyxl knows."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in archive.namelist():
            usual = rb"http://schemas.openxmlformats.org/\1/2006/"
            copy.writestr(name, _STRICT.sub(usual, archive.read(name)))
    return file


def _filled(rows: Iterator[_Row], merged: Sequence[Any]) -> Iterator[_Row]:
    """The rows that are not blank. A cell that is merged over several rows is in each of them."""
    starting = defaultdict(list)
    for column, top, _, bottom in merged:
        starting[top].append((column - 1, bottom))
    held: dict[int, tuple[int, object]] = {}  # column -> the last row to fill, and the value
    for number, values in rows:
        if is_blank(values):
            continue
        for column, (bottom, value) in held.items():
            if number <= bottom:
                values += [None] * (column + 1 - len(values))
                values[column] = value
        held |= {
            c: (bottom, values[c]) for c, bottom in starting.get(number, ()) if c < len(values)
        }
        yield number, values


def _choose_sheet(source: InputFile, sheets: Sequence[Any], options: ReadOptions) -> Any:
    if options.sheet is not None:
        chosen = [sheet for sheet in sheets if sheet.title.casefold() == options.sheet.casefold()]
        problem = f"has no sheet named {options.sheet!r}"
    else:
        sheets = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        signs = [_text_sign(_head(source, sheet), options) for sheet in sheets]
        chosen = [
            sheet for sheet, sign in zip(sheets, signs, strict=True) if 0 < sign == max(signs)
        ]
        sheets = chosen = chosen or sheets[:1]  # then the error is about the first one's columns
        problem = f"has {len(chosen)} sheets with a text column"
    if len(chosen) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in sheets)
        raise source.error(f"{problem}. Choose one of {titles} with {spelled('sheet')}.")
    return chosen[0]


def _text_sign(head: list[list[object]], options: ReadOptions) -> int:
    """2 for a column of text under a usual name, 1 for one under another, and 0 for none."""
    score, index = find_header(head, options)
    columns = column_names(head[index] if head else [])
    sample = [dict(zip(columns, values, strict=False)) for values in head[index + 1 :]]
    if options.text or not text_columns(columns, sample):
        return 2 * bool(options.text and score)
    return 2 if score else int(may_be_header(columns))


def _head(source: InputFile, sheet: Any) -> list[list[object]]:
    return list(islice(_values(source, sheet), limits.HEADER_ROWS))


def _values(source: InputFile, sheet: Any) -> Iterator[list[object]]:
    sheet.reset_dimensions()  # some programs state a size that would cut rows off
    with source.parsing(KIND, REMEDY):
        for row in sheet.iter_rows(values_only=True):
            values = [_unescaped(value) if isinstance(value, str) else value for value in row]
            while values and values[-1] is None:
                values.pop()
            yield values


def _unescaped(value: str) -> str:
    """Some programs write an emoji as the escapes of its two halves in UTF-16."""
    return unescape(value).encode("utf_16", "surrogatepass").decode("utf_16", "surrogatepass")
