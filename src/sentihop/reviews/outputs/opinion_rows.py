"""`-o` and `--json`: a row for each opinion, with its review's columns."""

from collections.abc import Iterator
from typing import IO

import pyarrow as pa

from sentihop.predict.queries import batches
from sentihop.predict.rows import Tally
from sentihop.predict.table import PREDICTIONS, Answer, AnswerWriter
from sentihop.reviews.findings.analysis import Analysis, first_answer
from sentihop.reviews.findings.review import Review
from sentihop.reviews.outputs.tables import TEXT_COLUMN, part_column


def write_opinions(file: IO[bytes], analysis: Analysis, name: str, form: str, tally: Tally) -> None:
    columns = [*analysis.finder.row_columns, *part_column(analysis)]
    added = {c: pa.int64() if c.endswith(("start", "end")) else pa.string() for c in columns}
    answers = (
        answer
        for review in analysis.store.reviews()
        if review.mentions or form != PREDICTIONS
        for answer in _answers(analysis, review, columns)
    )
    writer = AnswerWriter(name, analysis.rows, analysis.summary.labels, form, added)
    writer.write(file, batches(answers, lambda answer: answer.prediction.text), tally)


def _answers(analysis: Analysis, review: Review, columns: list[str]) -> Iterator[Answer]:
    """Of a long text, a row has only the opinion's sentence. Another long cell is written once."""
    row, longest = review.row, analysis.finder.longest_cell
    if not review.mentions:
        yield Answer(row, first_answer(review, analysis.rows, analysis.finder))
    short = {name: None if len(str(cell)) > longest else cell for name, cell in row.cells.items()}
    for number, mention in enumerate(review.mentions):
        cells, column, found = (
            short if number else row.cells,
            mention.part.column,
            mention.prediction,
        )
        known: dict[str, object] = {TEXT_COLUMN: column, "theme": analysis.theme_of(mention)}
        if len(found.text) > longest:
            first, last = mention.excerpt
            found = mention.moved(found.text[first:last], -first).prediction
            cells, known["text_start"] = {**cells, column: found.text}, first
        more = {key: value for key, value in known.items() if key in columns}
        yield Answer(row._replace(cells=cells), found, more)
