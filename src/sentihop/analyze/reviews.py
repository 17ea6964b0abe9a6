"""What `sentihop analyze FILE` does: stream the reviews, write their aspects, sum them up."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sentihop.analyze.analyzer import Analyzer
from sentihop.analyze.store import MentionStore
from sentihop.analyze.summary import Outcome, Summary
from sentihop.core.errors import SentihopError
from sentihop.formats.cells import NO_TEXT
from sentihop.formats.columns import column_named
from sentihop.formats.input_file import name_of
from sentihop.formats.options import ReadOptions
from sentihop.formats.output import open_output, refuse_overwriting
from sentihop.formats.read import stream_rows
from sentihop.formats.rows import Row, RowStream
from sentihop.predict.queries import batches, unscored
from sentihop.predict.rows import Answered, Tally, given_text
from sentihop.predict.table import PREDICTIONS, AnswerWriter

NONE_FOUND = "no aspect was found"
DUPLICATE = "duplicated: an earlier review has the same text"


class Request(NamedTuple):
    source: Path
    reading: ReadOptions
    target: Path | None  # for a row an aspect
    form: str  # of the target: see `table.predict_file`
    by: str | None
    most_topics: int


def analyze_file(analyzer: Analyzer, request: Request, tally: Tally) -> Summary:
    source, labels = request.source, analyzer.scorer.config.labels
    if request.target:
        refuse_overwriting(source, request.target)
    # Columns such as `target` or `sentiment` mean nothing here, and are kept like any other.
    ignored = dict.fromkeys(("aspect", "label", "start", "end"), "")
    with stream_rows(source, request.reading.model_copy(update=ignored)) as given:
        rows = _without_aspects(given) if given.has_aspects else given
        others = [name for name in rows.columns if name != rows.roles["text"]]
        by = None if request.by is None else column_named(request.by, others, "--by")
        try:
            with closing(MentionStore(labels, by)) as store:
                answered = _answer(analyzer, rows, store, tally)
                if request.target is None:
                    deque(answered, maxlen=0)
                else:
                    if request.form == PREDICTIONS:
                        answered = ([pair for pair in b if pair[1].label] for b in answered)
                    with open_output(request.target) as file:
                        writer = AnswerWriter(name_of(source), rows, labels, request.form, True)
                        writer.write(file, answered, tally)
                return store.summary(request.most_topics)
        except sqlite3.OperationalError as error:
            raise SentihopError(
                f"The summary's temporary file cannot be written: {error}. "
                "Set TMPDIR to a folder with about as much room as the reviews take."
            ) from None


def _answer(
    analyzer: Analyzer, rows: RowStream, store: MentionStore, tally: Tally
) -> Iterator[Answered]:
    """A pair for each aspect, and one with the reason for each review that has none."""
    tally.unit = rows.unit
    for batch in batches(rows, lambda row: given_text(row, rows)):
        answered, firsts = [], []
        for row, mentions in zip(batch, analyzer.analyze([r.text for r in batch]), strict=True):
            others = {name: cell for name, cell in row.cells.items() if name != rows.roles["text"]}
            store.add(
                row.line, others, Outcome.WITH_ASPECTS if mentions else _outcome(row), mentions
            )
            if row.text and store.is_duplicate(row.text):
                tally.remark(DUPLICATE, row.line)
            nothing = unscored(given_text(row, rows), None, NONE_FOUND if row.text else row.reason)
            own = [(row, mention.prediction) for mention in mentions] or [(row, nothing)]
            answered += own
            firsts.append(own[0])
        tally.add(firsts)
        yield from batches(answered, lambda pair: pair[1].text)  # each repeats its whole review


def _outcome(row: Row) -> Outcome:
    if row.text:
        return Outcome.WITHOUT_ASPECTS
    return Outcome.EMPTY if row.reason == NO_TEXT else Outcome.UNREADABLE


def _without_aspects(rows: RowStream) -> RowStream:
    """Formats such as SemEval's have a row for each marked aspect. Keep one for each text."""
    columns = [name for name in rows.columns if name in ("id", rows.roles["text"])]
    kept = (row._replace(cells={name: row.cells.get(name) for name in columns}) for row in rows)
    distinct = (next(same) for _, same in groupby(kept, lambda row: row.cells))
    return replace(rows, columns=columns, roles={"text": rows.roles["text"]}, rows=distinct)
