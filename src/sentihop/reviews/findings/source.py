"""A file of reviews is read twice, so that its faults come before the model's work."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import stream_rows
from sentihop.formats.columns import key_of
from sentihop.formats.input_file import STDIN, name_of
from sentihop.formats.rows import RowStream
from sentihop.formats.tables.paths import with_paths
from sentihop.formats.tables.text_columns import SeveralTextColumns
from sentihop.formats.temporary import blaming_tmpdir
from sentihop.reviews.findings.analysis import Columns
from sentihop.reviews.findings.parts import joined
from sentihop.reviews.findings.store import Review, ReviewStore


class Reviews(NamedTuple):
    rows: RowStream
    columns: Columns  # with every column of text
    expected: int  # how many rows there are


@contextmanager
def open_reviews(
    source: Path, reading: ReadOptions, columns: Columns, labels: list[str]
) -> Iterator[Reviews]:
    """If the file has several columns of text and none is named, all are read."""
    with _rereadable(source) as path:
        try:
            expected = _first_pass(path, reading, columns, labels)
        except SeveralTextColumns as several:
            if not (texts := _spare(several.columns, columns)):
                raise
            reading = reading.model_copy(update={"text": texts[0]})
            columns = replace(columns, texts=texts[1:])
            expected = _first_pass(path, reading, columns, labels)
        with _rows(path, reading, columns) as rows:
            texts = [*columns.texts, *_spare(rows.other_texts, columns)]
            yield Reviews(rows, replace(columns, texts=texts), expected)


def _spare(texts: Sequence[str], columns: Columns) -> list[str]:
    """The columns of prose for which the user has no other use."""
    taken = {key_of(name) for name in (columns.title, columns.rating, *columns.by) if name}
    return [name for name in texts if key_of(name) not in taken]


def _first_pass(path: Path, reading: ReadOptions, columns: Columns, labels: list[str]) -> int:
    with _rows(path, reading, columns) as rows:
        columns, number = columns.found_in(rows), 0
        texts = list(columns.verdicts(rows))
        with blaming_tmpdir(), closing(ReviewStore(labels, columns.by)) as trial:
            for row in rows:
                number += 1
                if columns.by:  # the store refuses too many groups
                    trial.add(Review(joined(row, texts, columns.title)[0], []))
        return number


@contextmanager
def _rereadable(source: Path) -> Iterator[Path]:
    """A pipe can be read only once, so it is copied. Errors still name the pipe."""
    if source != STDIN and not source.is_fifo() and not source.is_char_device():
        yield source
        return
    with ExitStack() as stack:
        pipe = sys.stdin.buffer if source == STDIN else stack.enter_context(source.open("rb"))
        with blaming_tmpdir():
            copy = Path(stack.enter_context(TemporaryDirectory(prefix="sentihop-")), source.name)
            with copy.open("wb") as file:
                shutil.copyfileobj(pipe, file)
        try:
            yield copy
        except SentihopError as error:
            raise SentihopError(str(error).replace(str(copy), name_of(source))) from None


@contextmanager
def _rows(path: Path, reading: ReadOptions, columns: Columns) -> Iterator[RowStream]:
    # Columns such as `target` or `sentiment` mean nothing here, and are kept like any other.
    ignored = dict.fromkeys(("aspect", "label", "start", "end"), "")
    with stream_rows(path, reading.model_copy(update=ignored)) as rows:
        named = [*columns.by, *columns.keep, *columns.texts, columns.rating, columns.title]
        yield _without_aspects(rows) if rows.has_aspects else with_paths(rows, named)


def _without_aspects(rows: RowStream) -> RowStream:
    """Formats such as SemEval's have a row for each marked aspect. Keep one for each text."""
    columns = [name for name in rows.columns if name in ("id", rows.roles["text"])]
    kept = (row._replace(cells={name: row.cells.get(name) for name in columns}) for row in rows)
    distinct = (next(same) for _, same in groupby(kept, lambda row: row.cells))
    return replace(rows, columns=columns, roles={"text": rows.roles["text"]}, rows=distinct)
