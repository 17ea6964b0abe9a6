"""What `sentihop predict FILE` does: stream a file's rows through the model to each output."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import stream_rows
from sentihop.formats.input_file import STDIN, name_of
from sentihop.formats.rows import WITHOUT_ASPECTS, RowStream
from sentihop.formats.temporary import replayable
from sentihop.formats.writing.earlier_outputs import Kind
from sentihop.formats.writing.output import Outputs
from sentihop.formats.writing.replacing import Protected
from sentihop.predict.rows import Answer, Tally, check_task, predict_rows
from sentihop.predict.scorer import Scorer
from sentihop.predict.table import AnswerWriter


def predict_file(
    scorer: Scorer,
    source: Path,
    reading: ReadOptions,
    targets: Sequence[tuple[Path, str]],
    tally: Tally,
    project_data: Sequence[Path] = (),
) -> None:
    """`targets` are the outputs with their formats: see `table.forms_of`."""
    name = name_of(source)
    with Outputs(Protected([source], project_data)) as outputs:
        forms = {outputs.add(path, Kind.PREDICTIONS): form for path, form in targets}
        if "xlsx" in forms.values() and source != STDIN and source.is_file():
            _check_workbook(scorer, source, reading)
        with stream_rows(source, reading) as rows:
            check_task(scorer, rows, name)
            once = partial(_answers, scorer, rows, name, tally)
            with replayable(once()) if len(forms) > 1 else nullcontext(once) as answers:
                for output in outputs.in_order():
                    writer = AnswerWriter(name, rows, scorer.config.labels, forms[output])
                    with output.writing() as file:
                        writer.write(file, answers(), tally)


def _answers(scorer: Scorer, rows: RowStream, name: str, tally: Tally) -> Iterator[list[Answer]]:
    yield from predict_rows(scorer, rows, tally)
    if tally.rows and not tally.scored:  # here, so that an older output stays
        raise SentihopError(
            f"no row of {name} could be scored: {'; '.join(tally.remarks())}. "
            "`sentihop inspect` shows how it is read."
        )


def _check_workbook(scorer: Scorer, source: Path, reading: ReadOptions) -> None:
    """Refuse a file that is too large for Excel, before the model runs."""
    from sentihop.formats.writing.workbook_writer import check_fit  # slow to import

    with stream_rows(source, reading) as rows:
        columns = AnswerWriter(name_of(source), rows, scorer.config.labels, "xlsx").schema.names
        check_fit(columns, ([row.cells] for row in rows if row.reason != WITHOUT_ASPECTS))
