"""`-o` and `--json`: a row for each opinion, with its review's columns."""

from collections.abc import Iterator
from dataclasses import replace
from typing import IO

import pyarrow as pa

from sentihop.predict.queries import batches
from sentihop.predict.rows import Tally
from sentihop.predict.table import PREDICTIONS, Answer, AnswerWriter
from sentihop.reviews.findings.analysis import Analysis
from sentihop.reviews.findings.excerpts import moved, sentence_of
from sentihop.reviews.findings.parts import COLUMN, in_its_cell
from sentihop.reviews.findings.store import Review


def write_opinions(file: IO[bytes], analysis: Analysis, name: str, form: str, tally: Tally) -> None:
    columns = [*analysis.finder.row_columns, *[COLUMN] * analysis.has_parts]
    added = {c: pa.int64() if c.endswith(("start", "end")) else pa.string() for c in columns}
    answers = (
        answer
        for review in analysis.store.reviews()
        for answer in _answers(analysis, review, columns)
        if answer.prediction.label or form != PREDICTIONS
    )
    writer = AnswerWriter(name, analysis.rows, analysis.summary.labels, form, added)
    writer.write(file, batches(answers, lambda answer: answer.prediction.text), tally)


def _answers(analysis: Analysis, review: Review, columns: list[str]) -> Iterator[Answer]:
    row, longest = review.row, analysis.finder.longest_cell
    if not review.mentions:
        yield from (Answer(row, prediction) for prediction in analysis.answers(review))
        return
    short = {name: None if len(str(cell)) > longest else cell for name, cell in row.cells.items()}
    for number, placed in enumerate(review.mentions):
        column, mention = in_its_cell(placed)
        text = mention.prediction.text
        known = {COLUMN: column, "theme": analysis.themes.place(placed.said)[0]}
        more: dict[str, object] = {key: value for key, value in known.items() if key in columns}
        row = row._replace(cells=short) if number == 1 else row
        if len(text) <= longest:
            yield Answer(row, mention.prediction, more)
            continue
        first, last = sentence_of(mention)
        prediction = replace(moved(mention, -first).prediction, text=text[first:last])
        cells = {**row.cells, column: prediction.text}
        yield Answer(row._replace(cells=cells), prediction, more | {"text_start": first})
