"""From the records of any table to its rows, whether it has one aspect a record or a list."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from sentihop.corpus.options import ReadOptions
from sentihop.formats import terms
from sentihop.formats.cells import NESTED, cell_text, interpret
from sentihop.formats.columns import assign_roles
from sentihop.formats.input_file import InputFile
from sentihop.formats.marks.lists import list_column, marks_in
from sentihop.formats.marks.marked import Mark, MarkedText, marked_stream, opinion_of
from sentihop.formats.marks.utf_16 import recounted
from sentihop.formats.rows import Record, Row, RowStream, peek
from sentihop.formats.tables import corrections
from sentihop.formats.tables.deep_reviews import table_of_reviews
from sentihop.formats.tables.header import further_header_rows
from sentihop.formats.tables.text_choice import choose_text

_OF_AN_OPINION = ("label", "opinion", "category")


def table_stream(
    name: str,
    source: InputFile,
    columns: list[str],
    records: Iterable[Record],
    options: ReadOptions,
    header_line: int | None = None,
    unit: str = "line",
) -> RowStream:
    head, records = peek(records)
    further = further_header_rows(columns, head) if header_line else 0
    questions, records = head[0].cells if further else {}, islice(records, further, None)
    if corrections.is_sheet(columns, options):
        stream = corrections.sheet_stream(name, columns, records, options)
        return replace(stream, header_line=header_line, unit=unit, is_corrections=True)
    table = table_of_reviews(source, columns, records, options)
    if table.is_renumbered:
        header_line, unit = None, "record"
    columns = table.columns
    head, records = peek(table.records)
    sample = [record.cells for record in head if not record.reason]
    options = options.model_copy(update={"text": table.text})
    text, *spare = choose_text(source, table.inner, sample, options, header_line, questions)
    listed = list_column(columns, head, [text], options)
    if listed == text:
        raise source.error(
            f"each cell of the column {text!r} is a list of tuples, and not one text. "
            "Put each review in a row of its own.",
            header_line,
        )
    others = [column for column in columns if column != listed]
    if listed and options.aspect != "":
        texts = (_marked(record, text, listed, options.label) for record in records)
        is_doccano = listed in ("label", "labels") or "relations" in columns
        stream = marked_stream(name, others, recounted(texts, is_doccano), options, text)
        return replace(stream, header_line=header_line, unit=unit, list_column=listed)
    roles = assign_roles(source, others, options.model_copy(update={"text": text}), header_line)
    rows = interpret(records, roles, options)
    if "aspect" in roles:
        rows = _with_opinions(rows, roles)
    stream = RowStream(name, columns, roles, rows, header_line, unit=unit)
    return replace(stream, other_texts=spare, questions=questions)


def _marked(record: Record, column: str, listed: str, label: str | None) -> MarkedText:
    text = record.cells.get(column)
    fault = record.reason or (NESTED if isinstance(text, list | dict) else None)
    cells = {name: cell for name, cell in record.cells.items() if name != listed}
    text = cell_text(text)
    marks = marks_in(record.cells, listed, text, label)
    return MarkedText(record.line, cells, text, marks, fault, repairs=record.repairs)


def _with_opinions(rows: Iterable[Row], roles: Mapping[str, str]) -> Iterator[Row]:
    """Keep the opinion words and the category, and an opinion that names no aspect."""
    says_more = "opinion" in roles or "category" in roles
    unnamed = (terms.NULL_TARGET, terms.NO_ASPECT) if says_more else (terms.NULL_TARGET,)
    for row in rows:
        if (says_more and row.example) or row.reason in unnamed:
            cells = (row.cells.get(roles.get(role, "")) for role in _OF_AN_OPINION)
            label, words, category = (cell_text(cell).strip() for cell in cells)
            if row.example or label:
                span = (row.example.start or 0, row.example.end or 0) if row.example else None
                mark = Mark(label=label, words=words, category=category)
                opinion, repairs = opinion_of(row.text, span, mark)
                row = row._replace(repairs=row.repairs + repairs, opinions=(opinion,))
        yield row
