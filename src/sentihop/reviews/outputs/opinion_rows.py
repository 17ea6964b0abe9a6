"""`-o` and `--json`: a row for each opinion, with its review's columns."""

from collections.abc import Iterator
from dataclasses import replace
from typing import IO

import pyarrow as pa

from sentihop.predict.queries import batches
from sentihop.predict.rows import Tally
from sentihop.predict.table import PREDICTIONS, SPANS, Answer, AnswerWriter
from sentihop.reviews.findings.analysis import Analysis
from sentihop.reviews.findings.excerpts import moved, sentence_of
from sentihop.reviews.findings.parts import COLUMN, in_its_cell
from sentihop.reviews.findings.store import Review

LONGEST = 5000  # characters of a review, or of another cell, that each of its rows repeats
_TEXT, _NUMBER = pa.string(), pa.int64()
WORDS = {"opinion": _TEXT, "opinion_start": _NUMBER, "opinion_end": _NUMBER}
THEME = {"theme": _TEXT, "text_start": _NUMBER}


def write_opinions(file: IO[bytes], analysis: Analysis, name: str, form: str, tally: Tally) -> None:
    added = SPANS | WORDS | THEME if analysis.finds_words else SPANS
    added = added | {COLUMN: _TEXT} if analysis.has_parts else added
    answers = (
        answer
        for review in analysis.store.reviews()
        for answer in _answers(analysis, review)
        if answer.prediction.label or form != PREDICTIONS
    )
    writer = AnswerWriter(name, analysis.rows, analysis.summary.labels, form, added)
    writer.write(file, batches(answers, lambda answer: answer.prediction.text), tally)


def _answers(analysis: Analysis, review: Review) -> Iterator[Answer]:
    row = review.row
    if not review.mentions:
        yield from (Answer(row, prediction) for prediction in analysis.answers(review))
        return
    short = {name: None if len(str(cell)) > LONGEST else cell for name, cell in row.cells.items()}
    for number, placed in enumerate(review.mentions):
        column, mention = in_its_cell(placed)
        text = mention.prediction.text
        more: dict[str, object] = {COLUMN: column} if analysis.has_parts else {}
        if not analysis.finds_words:
            yield Answer(row, mention.prediction, more)
            continue
        more["theme"], _ = analysis.themes.place(placed.said)
        row = row._replace(cells=short) if number == 1 else row
        if len(text) <= LONGEST:
            yield Answer(row, mention.prediction, more)
            continue
        first, last = sentence_of(mention)
        prediction = replace(moved(mention, -first).prediction, text=text[first:last])
        cells = {**row.cells, column: prediction.text}
        yield Answer(row._replace(cells=cells), prediction, more | {"text_start": first})
