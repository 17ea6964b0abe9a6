"""A prediction for each row of a file, in order and a batch at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from sentihop.core.errors import SentihopError
from sentihop.core.progress import progress
from sentihop.formats.rows import WITHOUT_ASPECTS, Row, RowStream
from sentihop.predict.answers import Prediction
from sentihop.predict.domain import DomainCheck
from sentihop.predict.languages import LanguageCheck
from sentihop.predict.queries import batches, unscored
from sentihop.predict.scorer import Scorer
from sentihop.text.sentences import WHOLE_TEXT

NARROWED = f"the text has over {WHOLE_TEXT} words, so the aspect is judged from its own sentence"
SHOWN_LINES = 5
_FORMATS_WITHOUT_COLUMNS = ("semeval", "three_line", "arts", "text")


class Answer(NamedTuple):
    row: Row
    prediction: Prediction
    more: Mapping[str, object] = {}  # what is known of it beyond the prediction

    def as_json(self) -> dict[str, object]:
        return {**self.prediction.as_json(), **self.more}


class Tally:
    """What became of a file's rows, in constant memory. `with` ends its progress bar."""

    def __init__(self, scorer: Scorer | None = None, show_progress: bool = False) -> None:
        """Given the model, its `warnings` tell of texts that the model is not made for."""
        self.languages = LanguageCheck(scorer.languages if scorer else None)
        self._domain = DomainCheck(scorer) if scorer else None
        self.rows = self.scored = 0
        self.notes: list[str] = []  # about the file as a whole
        self._counts: Counter[str] = Counter()  # of each remark about rows
        self._lines: dict[str, list[int]] = {}  # the first few of each
        self.unit = "line"  # what those numbers count
        self.progress = progress(None, "", "rows", disable=not show_progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.close()

    def add(self, row: Row, prediction: Prediction) -> None:
        self.rows += 1
        self.languages.add(row.text, row.line)
        if self._domain:
            self._domain.add(row.text)
        if prediction.reason:
            self.remark(f"not scored: {prediction.reason}", row.line)
            return
        self.scored += 1
        for repair in row.repairs:
            self.remark(f"repaired: {repair}", row.line)
        if prediction.narrowed:
            self.remark(f"narrowed: {NARROWED}", row.line)

    def warnings(self) -> list[str]:
        """Text in another language would also seem of another domain, so that warning wins."""
        return self.languages.warnings() or (self._domain.warnings() if self._domain else [])

    def remarks(self) -> Iterator[str]:
        yield from self.notes
        for remark, count in self._counts.items():
            lines = ", ".join(map(str, self._lines[remark])) + ", ..." * (count > SHOWN_LINES)
            plural = "s" * (count > 1)
            yield f"{count:,} row{plural} {remark} ({self.unit}{plural} {lines})"

    def remark(self, remark: str, line: int) -> None:
        self._counts[remark] += 1
        if self._counts[remark] <= SHOWN_LINES:
            self._lines.setdefault(remark, []).append(line)


def check_task(scorer: Scorer, rows: RowStream, name: str) -> None:
    """Refuse a file that is for the other task than the model."""
    has_columns = rows.format not in _FORMATS_WITHOUT_COLUMNS
    if scorer.config.task == "aspect" and not rows.has_aspects:
        remedy = "Name their column with --aspect-column" if has_columns else "Add them"
        raise SentihopError(
            f"{name} has no aspects, and the model judges an aspect of a text. {remedy}, or use a "
            "model of the sentence task. To find the opinions in raw reviews, run "
            "`sentihop analyze`."
        )
    if scorer.config.task == "sentence" and rows.has_aspects:
        remedy = "Ignore them with --aspect-column ''" if has_columns else "Give the texts alone"
        raise SentihopError(
            f"{name} has aspects, and the model judges whole texts. {remedy}, or use a model of "
            "the aspect task."
        )


def predict_rows(scorer: Scorer, rows: RowStream, tally: Tally) -> Iterator[list[Answer]]:
    """Every row gets an answer, except a text whose list of aspects is empty."""
    tally.unit = rows.unit
    asking: Iterable[Row] = (row for row in rows if row.reason != WITHOUT_ASPECTS)
    for batch in batches(asking, lambda row: given_text(row, rows)):
        scored = iter(scorer.predict([row.example for row in batch if row.example]))
        answers = [Answer(r, next(scored) if r.example else _unscored(r, rows)) for r in batch]
        for row, prediction, _ in answers:
            tally.add(row, prediction)
        tally.progress.update(len(answers))
        yield answers


def _unscored(row: Row, rows: RowStream) -> Prediction:
    aspect = row.cells.get(rows.roles["aspect"]) if "aspect" in rows.roles else None
    return unscored(given_text(row, rows), aspect, row.reason)


def given_text(row: Row, rows: RowStream) -> str:
    """The row's text, even if no model can be given it."""
    text = row.text or row.cells.get(rows.roles["text"])
    return text if isinstance(text, str) else ""
