"""CSV and TSV, with any of the usual delimiters."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from sentihop.corpus.options import ReadOptions
from sentihop.formats import limits
from sentihop.formats.cells import clean_label, is_blank, record
from sentihop.formats.columns import column_names, named_columns
from sentihop.formats.input_file import InputFile
from sentihop.formats.readers.delimiters import Header, table_header, tight_delimiters
from sentihop.formats.rows import Record, RowStream
from sentihop.formats.tables.stream import table_stream
from sentihop.formats.tables.text_columns import text_columns

STRAY_QUOTE = "a stray quote, read as part of the text"
UNCLEAR_ROW = 'a stray quote hides where the cells end (quote the whole cell, and write " as "")'
SUSPECT_QUOTE = "a quoted cell spans lines that look like rows (check for a stray quote)"
MISSING_CELLS = "the row has fewer cells than the header, so the rest are read as empty"
WHOLE_LINE = "the file has one column, so a delimiter without quotes is read as part of the text"
HEADER_AGAIN = "the row repeats the header"
_USUAL_LABELS = frozenset({"positive", "negative", "neutral"})
_MAX_LABELS = 100  # labels that are remembered, to recognise rows that a quote swallowed
_MAX_NAMED = 10  # stray quotes whose message gives their line; the rest share one message
_MAX_LINES = 30  # a quoted cell with more lines is reported as suspect


def read_delimited(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    head = list(islice(lines, limits.HEADER_ROWS))
    header, options = table_header(source, head, options)
    columns = column_names(header.cells)
    roles = _likely_roles(head[header.line :], header, columns, options)
    body = _Body(chain(head[header.line :], lines), header, columns, roles)
    name = "tsv" if header.delimiter == "\t" else "csv"
    return table_stream(name, source, columns, body.records(), options, header.line or None)


def _likely_roles(
    lines: list[str], header: Header, columns: list[str], options: ReadOptions
) -> dict[str, str]:
    """A first guess at the columns of the text and the label, which mending a row needs."""
    roles = {role: names[0] for role, names in named_columns(columns, options).items() if names}
    sample = list(csv.DictReader(lines, columns, delimiter=header.delimiter))
    texts = [] if options.text else text_columns(columns, sample)
    is_named = roles.get("text") in (texts or columns)
    return roles if is_named else roles | {"text": (texts or columns or [""])[0]}


class _Body:
    """The lines under the header. Those that a stray quote swallowed are put back and reread."""

    def __init__(
        self, lines: Iterator[str], header: Header, columns: list[str], roles: dict[str, str]
    ) -> None:
        self.lines, self.header, self.columns = lines, header, columns
        self.text_at, self.named = columns.index(roles["text"]), 0
        self.taken: list[str] = []  # the lines of the record being read
        self.put_back: deque[str] = deque()
        self.labels: set[str | None] = set(_USUAL_LABELS)
        # The label's index, counted from the side on which a delimiter in the text cannot move it.
        self.label_at = columns.index(roles["label"]) if "label" in roles else None
        if self.label_at is not None and self.label_at > self.text_at:
            self.label_at -= len(columns)

    def records(self) -> Iterator[Record]:
        line, reader = self.header.line + 1, self._reader()
        while True:
            self.taken.clear()
            repairs: tuple[str, ...] = ()
            try:
                values = next(reader)
                self._remember_label(values)
                stray = len(self.taken) > 1 and (self._swallowed_a_label() or self._are_rows())
            except StopIteration:
                return
            except csv.Error:
                stray = True
            if stray:
                repairs = (self._located(STRAY_QUOTE, line, "would swallow"),)
                values, reader = self._first_line_alone(), self._reader()
            elif len(self.taken) > 1 and self._looks_like_rows():
                repairs = (self._located(SUSPECT_QUOTE, line, "swallows"),)
            elif len(values) < len(self.columns):
                repairs = (MISSING_CELLS,)
            elif len(self.columns) == len(self.taken) == 1 and not is_blank(values[1:]):
                # Where Excel delimits by semicolons, it puts no quotes round a comma.
                values, repairs = [self.taken[0].rstrip("\n")], (WHOLE_LINE,)
            if stray and len(values) != len(self.columns):
                reason = repairs[0].replace(STRAY_QUOTE, UNCLEAR_ROW)
                yield record(line, self.columns, values)._replace(reason=reason)
            elif self._is_header(values):
                yield record(line, self.columns, values)._replace(reason=HEADER_AGAIN)
            # A lone "" is how a table of one column holds an empty text.
            elif "".join(values).strip() or values == [""]:
                yield record(line, self.columns, values, repairs)
            line += len(self.taken)

    def _reader(self) -> Iterator[list[str]]:
        def feed() -> Iterator[str]:
            while line := self.put_back.popleft() if self.put_back else next(self.lines, ""):
                self.taken.append(line)
                yield line

        # Where a space follows each delimiter, the quotes come after it.
        spaced = all(cell.startswith(" ") for cell in self.header.cells[1:] or [""])
        return csv.reader(
            feed(), delimiter=self.header.delimiter, skipinitialspace=spaced, strict=True
        )

    def _is_header(self, values: list[str]) -> bool:
        """Files that were joined end to end each bring their header, and their byte-order mark."""
        names = self.header.cells
        if not 1 < len(values) == len(names) or values[-1].strip() != names[-1].strip():
            return False
        return [value.strip('\ufeff" ') for value in values] == [name.strip('" ') for name in names]

    def _remember_label(self, values: list[str]) -> None:
        if self.label_at is None or len(self.labels) >= _MAX_LABELS:
            return
        if len(values) == len(self.columns) and (label := clean_label(values[self.label_at])):
            self.labels.add(label)

    def _swallowed_a_label(self) -> bool:
        """Whether the record's lines could each be a row, and one has a label besides its own."""
        at, delimiter = self.label_at, self.header.delimiter
        rows = [line.rstrip("\n").split(delimiter) for line in self.taken if line.strip()]
        if at is None or any(len(values) < len(self.columns) for values in rows):
            return False
        return sum(clean_label(values[at]) in self.labels for values in rows) > 1

    def _row_like_lines(self) -> tuple[list[str], list[bool]]:
        """The record's lines, and whether each has a row's delimiters, not those of prose."""
        lines, wanted = [line for line in self.taken if line.strip()], len(self.columns) - 1
        return lines, [0 < wanted == tight_delimiters(x, self.header.delimiter) for x in lines]

    def _are_rows(self) -> bool:
        """Whether the first line, the last and most others are rows, with numbers in one place."""
        lines, are_rows = self._row_like_lines()
        if len(lines) < 2 or not (are_rows[0] and are_rows[-1] and 2 * sum(are_rows) > len(lines)):
            return False
        cut = re.compile(f"{re.escape(self.header.delimiter)}(?! )")
        first, last = (
            [cell.strip()[:1].isdigit() for i, cell in enumerate(cut.split(x)) if i != self.text_at]
            for x in (lines[0], lines[-1])
        )
        return first == last and (len(first) > 1 or (first == [True] and len(lines) > 2))

    def _looks_like_rows(self) -> bool:
        lines, are_rows = self._row_like_lines()
        return sum(are_rows) > max(1, len(lines) // 2) or len(lines) > _MAX_LINES

    def _located(self, message: str, line: int, verb: str) -> str:
        more = len(self.taken) - 1
        if not more or self.named == _MAX_NAMED:
            return message
        self.named += 1
        return f"{message}: the quote on line {line} {verb} {more:,} more line{'s' * (more > 1)}"

    def _first_line_alone(self) -> list[str]:
        line, delimiter = self.taken[0].rstrip("\n"), self.header.delimiter
        self.put_back.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return line.split(delimiter) if self.columns[1:] else [line]
