"""Whether lines are a table, which delimiter it has, and on which line its header is."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sentihop.corpus.options import ReadOptions
from sentihop.formats import limits
from sentihop.formats.input_file import InputFile
from sentihop.formats.tables.header import find_header, without_header

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "vertical bars"}
_RAREST_FIRST = "\t;|,"  # by how often they occur in prose
_NAME = r"[^,;|\t\s.!?][^,;|\t.!?]{0,40}"
_HEADER = re.compile(rf"{_NAME}([,;|\t]){_NAME}(?:\1{_NAME})*")  # prose has a space after a comma


class Header(NamedTuple):
    score: int
    line: int  # the line on which it ends
    delimiter: str
    cells: list[str]


def tight_delimiters(line: str, delimiter: str) -> int:
    """How often the delimiter stands as it does in a table: not before a space, nor in 1,000."""
    if delimiter == "\t":
        return line.count("\t")
    thousands = len(re.findall(r"\d,\d00(?:\s|$)", line)) if delimiter == "," else 0
    return line.count(delimiter) - line.count(delimiter + " ") - thousands


def is_table(lines: Sequence[str]) -> bool:
    header = _HEADER.fullmatch(lines[0])
    if header and lines[1:] and tight_delimiters(lines[0], header[1]) and header[1] in lines[1]:
        return True
    if sum("\t" in line or " | " in line for line in lines) > max(1, 0.6 * len(lines)):
        return True
    for delimiter in ",;|":
        bare = (re.sub(r'"[^"]*"', "x", line) for line in lines)
        counts = Counter(tight_delimiters(line, delimiter) for line in bare)
        if any(width and n > max(1, 0.7 * len(lines)) for width, n in counts.items()):
            return True
    return False


def sniff_header(head: Sequence[str], options: ReadOptions, usual: str = ",") -> Header:
    """The line and the delimiter that together name the most columns."""
    headers = []
    for delimiter in (usual, *DELIMITERS):
        rows = [(_rows([line], delimiter) or [[]])[0] for line in head] or [[]]
        score, index = find_header(rows, options)
        headers.append(Header(score, index + 1, delimiter, rows[index]))
    header = max(headers, key=lambda header: (header.score, len(header.cells)))
    if header.score and not head[header.line - 1].count('"') % 2:
        return header
    by_shape = _header_by_shape(head, options, usual)
    return by_shape if by_shape.score >= header.score else header


def table_header(
    source: InputFile, head: Sequence[str], options: ReadOptions
) -> tuple[Header, ReadOptions]:
    """A file without a header gets numbered columns, and options that name the text's."""
    if options.no_header:
        delimiter, width = _shape(head)
        columns, options = without_header(_rows(head, delimiter), width, options)
        return Header(0, 0, delimiter, columns), options
    is_tsv = options.format == "tsv" or source.suffix == ".tsv"
    header = sniff_header(head, options, "\t" if is_tsv else ",")
    _refuse_mixed(source, head, header)
    return header, options


def _refuse_mixed(source: InputFile, head: Sequence[str], header: Header) -> None:
    """Refuse a header with another delimiter than its rows, as when it was typed by hand."""
    filled = [number for number, line in enumerate(head, 1) if line.strip()]
    if not filled:
        return
    line = header.line if header.score else filled[0]
    widths = {sign: len(_rows([head[line - 1]], sign)[0]) for sign in DELIMITERS}
    above = header.delimiter if header.score else max(widths, key=widths.__getitem__)
    tables = {sign: _rows(head[line:], sign) for sign in DELIMITERS}
    fitting = {sign: sum(len(row) == widths[above] for row in tables[sign]) for sign in tables}
    below = max(fitting, key=fitting.__getitem__)
    is_clear = fitting[below] > max(fitting[above], 0.8 * len(tables[below]))
    if widths[above] > 1 and widths[below] == 1 and is_clear:
        raise source.error(
            f"the header has {DELIMITERS[above]} between its cells, and the rows have "
            f"{DELIMITERS[below]}. Put {DELIMITERS[below]} in the header too.",
            line,
        )


def _header_by_shape(head: Sequence[str], options: ReadOptions, usual: str) -> Header:
    """Find a header that has no usual names, or a line break in a name, by the rows' widths."""
    delimiter, width = _shape(head)
    lines = [line.strip() for line in head if line.strip()]
    if lines and lines[0].endswith("?") and not is_table(lines) and delimiter not in lines[0]:
        delimiter, width = usual, 1  # one question, whose answers have commas without quotes
    reader = csv.reader(head, delimiter=delimiter if width > 1 else usual)
    rows, ends = zip(*[(cells, reader.line_num) for cells in reader] or [([], 1)], strict=True)
    score, index = find_header([cells[:width] for cells in rows], options)
    return Header(score, ends[index], reader.dialect.delimiter, rows[index])


def _shape(head: Sequence[str]) -> tuple[str, int]:
    """The delimiter that most often gives the same number of cells, and that number."""
    widths = {
        sign: Counter(map(len, _rows(head, sign) or [[""]])).most_common(1)[0]
        for sign in _RAREST_FIRST
    }
    delimiter = max(widths, key=lambda sign: (widths[sign][0] > 1, widths[sign][1]))
    return delimiter, widths[delimiter][0]


def _rows(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    return [row for row in csv.reader(lines, delimiter=delimiter) if row]
