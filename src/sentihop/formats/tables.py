"""From the records of any table to its rows, whether it has one aspect a record or a list."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

from sentihop.formats import corrections, limits, terms
from sentihop.formats.cells import NESTED, interpret
from sentihop.formats.columns import assign_roles, key_of
from sentihop.formats.input_file import InputFile
from sentihop.formats.marked import Mark, MarkedText, marked_stream, opinion_of
from sentihop.formats.nested import list_column, marks_in
from sentihop.formats.options import ReadOptions
from sentihop.formats.rows import Record, Row, RowStream

_SURVEY_COLUMNS = {"startdate", "enddate", "recordeddate", "responseid"}


def table_stream(
    name: str,
    source: InputFile,
    columns: list[str],
    records: Iterable[Record],
    options: ReadOptions,
    header_line: int | None = None,
) -> RowStream:
    rest = iter(records)
    head = list(islice(rest, limits.FIRST_RECORDS))
    head = head[_further_header_rows(head[:2]) if header_line else 0 :]
    listed = list_column(columns, head, options.aspect)
    others = [column for column in columns if column != listed]
    if corrections.is_sheet(columns, options):
        stream = corrections.sheet_stream(name, columns, chain(head, rest), options)
    elif listed and options.aspect != "":
        alone = ReadOptions(text=options.text, aspect="", label="")
        text = assign_roles(source, others, alone, header_line)["text"]
        texts = (_marked(record, text, listed, options.label) for record in chain(head, rest))
        stream = marked_stream(name, others, texts, options, text)
    else:
        roles = assign_roles(source, others, options, header_line)
        rows: Iterable[Row] = interpret(chain(head, rest), roles, options)
        if "aspect" in roles:
            rows = _with_opinions(rows, roles)
        stream = RowStream(name, columns, roles, rows)
    return replace(stream, header_line=header_line)


def _further_header_rows(first: list[Record]) -> int:
    """Under its names, Qualtrics writes each column's question, and in CSV its ImportId too."""
    for index, record in enumerate(first):
        if any(str(cell).startswith('{"ImportId"') for cell in record.cells.values()):
            return index + 1
    cells = first[0].cells if first and not first[0].reason else {}
    return any(key_of(c) == key_of(str(cells[c])) for c in cells if key_of(c) in _SURVEY_COLUMNS)


def _marked(record: Record, text_column: str, listed: str, label: str | None) -> MarkedText:
    text = record.cells.get(text_column)
    fault = record.reason or (NESTED if isinstance(text, list | dict) else None)
    cells = {column: cell for column, cell in record.cells.items() if column != listed}
    text = "" if text is None or text != text else str(text)
    return MarkedText(record.line, cells, text, marks_in(record.cells, listed, text, label), fault)


def _with_opinions(rows: Iterable[Row], roles: Mapping[str, str]) -> Iterator[Row]:
    """Keep the opinion words and the category, and an opinion that names no aspect."""
    says_more = "opinion" in roles or "category" in roles
    unnamed = (terms.NULL_TARGET, terms.NO_ASPECT) if says_more else (terms.NULL_TARGET,)
    for row in rows:
        if (says_more and row.example) or row.reason in unnamed:
            cells = [
                row.cells.get(roles.get(role, "")) for role in ("label", "opinion", "category")
            ]
            label, words, category = ["" if c is None or c != c else str(c).strip() for c in cells]
            if row.example or label:
                span = (row.example.start or 0, row.example.end or 0) if row.example else None
                mark = Mark(label=label, words=words, category=category)
                opinion, repairs = opinion_of(row.text, span, mark)
                row = row._replace(repairs=row.repairs + repairs, opinions=(opinion,))
        yield row
