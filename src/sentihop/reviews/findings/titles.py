"""`--title`: a review's title is read as its first paragraph."""

from collections.abc import Sequence
from dataclasses import replace

from sentihop.corpus.options import ReadOptions
from sentihop.formats.cells import NO_TEXT, as_text, interpret
from sentihop.formats.columns import key_of
from sentihop.formats.rows import Record, Row, RowStream

USUAL_NAMES = ("title", "reviewtitle", "headline", "reviewheadline", "summary", "subject")
UNREAD = "the column {!r} is not read. If it holds the reviews' titles, name it with --title"


def unread_titles(columns: Sequence[str]) -> list[str]:
    """A note, and no guess: a column `title` may as well hold the product's name."""
    return [UNREAD.format(name) for name in columns if key_of(name) in USUAL_NAMES][:1]


def with_titles(rows: RowStream, column: str) -> RowStream:
    """The text's cell gets the title too, so that offsets hold in every output."""
    roles, options = {"text": rows.roles["text"]}, ReadOptions()

    def titled(row: Row) -> Row:
        title = as_text(row.cells.get(column)).strip()
        if is_repeated(title, row.text.lstrip()) or not (row.text or row.reason == NO_TEXT):
            return row
        cells = {**row.cells, roles["text"]: f"{title}\n\n{row.text}" if row.text else title}
        return next(interpret([Record(row.line, cells, None, row.repairs)], roles, options))

    return replace(rows, rows=map(titled, rows))


def is_repeated(title: str, text: str) -> bool:
    """Where the writer gave no title, some sites cut one from the text, even inside a word."""
    stem = title.rstrip(".… ")
    ends_there = not stem or stem != title or not text[len(stem) : len(stem) + 1].isalnum()
    return text.startswith(stem) and ends_there
