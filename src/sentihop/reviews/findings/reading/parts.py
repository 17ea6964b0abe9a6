"""A review whose text stands in several columns, such as a title, "Pros" and "Cons"."""

from collections.abc import Mapping

from sentihop.corpus.options import ReadOptions
from sentihop.formats.cells import NO_TEXT, as_text, interpret
from sentihop.formats.rows import Record, Row
from sentihop.reviews.findings.reading.fillers import is_filler
from sentihop.reviews.findings.review import Part

BREAK = "\n\n"
_OPTIONS = ReadOptions()


def joined(
    row: Row, verdicts: Mapping[str, str | None], title: str | None
) -> tuple[Row, list[Part]]:
    """The row with the text of all columns in `verdicts`, but for fillers, and their places."""
    if not row.text and row.reason != NO_TEXT:
        return row, []
    if len(verdicts) == 1:
        ((column, verdict),) = verdicts.items()
        row = _with_title(row, column, title) if title else row
        return row, [Part(column, 0, len(row.text), verdict)]
    cells = {name: _read(row, name) for name in verdicts}
    if faulty := [cell for cell in cells.values() if not cell.text and cell.reason != NO_TEXT]:
        return faulty[0], []
    filled = {name: cell.text for name, cell in cells.items() if cell.text}
    bodies = [text for name, text in filled.items() if name != title]
    if title in filled and any(_is_repeated(filled[title].strip(), body) for body in bodies):
        del filled[title]
    texts = {name: text for name, text in filled.items() if not is_filler(text)} or filled
    parts, start = [], 0
    for name, text in texts.items():
        parts.append(Part(name, start, start + len(text), verdicts[name]))
        start += len(text) + len(BREAK)
    return (row._replace(text=BREAK.join(texts.values()), reason=None) if texts else row), parts


def _with_title(row: Row, column: str, title_column: str) -> Row:
    """The title becomes the first paragraph of the text's cell, so that offsets hold in it."""
    title = as_text(row.cells.get(title_column)).strip()
    if _is_repeated(title, row.text):
        return row
    text = f"{title}{BREAK}{row.text}" if row.text else title
    return _read(row._replace(cells={**row.cells, column: text}), column)


def _read(row: Row, column: str) -> Row:
    record = Record(row.line, row.cells, None, row.repairs)
    return next(interpret([record], {"text": column}, _OPTIONS))


def _is_repeated(title: str, text: str) -> bool:
    """Where the writer gave no title, some sites cut one from the text, even inside a word."""
    stem, text = title.rstrip(".… "), text.lstrip()
    ends_there = not stem or stem != title or not text[len(stem) : len(stem) + 1].isalnum()
    return text.startswith(stem) and ends_there
