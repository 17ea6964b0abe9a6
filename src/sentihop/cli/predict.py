"""`sentihop predict`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli.model_options import (
    SPAN_HELP,
    Model,
    OutputFormat,
    Text,
    check_input,
    load_model,
    note,
    parse_span,
    print_predictions,
    threads_for,
)
from sentihop.cli.reading_options import with_reading_options
from sentihop.errors import SentihopError

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions


@with_reading_options
def predict(
    model: Model,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A file of examples, or - for standard input."),
    ] = None,
    text: Text = None,
    aspect: Annotated[
        list[str] | None, typer.Option(metavar="TERM", help="An aspect of the text. Repeatable.")
    ] = None,
    span: Annotated[list[str] | None, typer.Option(metavar="START:END", help=SPAN_HELP)] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="Write the file's rows with their predictions here.",
        ),
    ] = None,
    output_format: OutputFormat = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="One line of JSON an example, without other columns.")
    ] = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Predict the sentiment of a text, or of each row of a file."""
    writes_rows = bool(output or output_format)
    check_input(file, text, as_json, writes_rows, writes_rows or bool(reading.model_fields_set))
    if file is not None:
        if aspect or span:
            raise typer.BadParameter("A FILE holds its own aspects: see --aspect-column.")
        _predict_file(model, file, reading, output or Path("-"), output_format, as_json)
    elif text is not None:
        _predict_text(model, text, [*(aspect or []), *map(parse_span, span or [])], as_json)


def _predict_text(
    model: Path, text: str, aspects: list[str | tuple[int, int]], as_json: bool
) -> None:
    from sentihop.reporting.predictions import NARROWED

    predictor = load_model(model)
    predictions = [predictor.predict(text, aspect) for aspect in aspects] or [
        predictor.predict(text)
    ]
    if any(prediction.narrowed for prediction in predictions):
        note([NARROWED])
    print_predictions(predictions, as_json)


def _predict_file(
    model: Path, file: Path, reading: "ReadOptions", output: Path, form: str | None, as_json: bool
) -> None:
    from sentihop.corpus.source import name_of
    from sentihop.inference.rows import Tally
    from sentihop.inference.table import PREDICTIONS, format_of, predict_file

    form = PREDICTIONS if as_json else form or format_of(output)
    scorer = load_model(model).scorer
    with threads_for(scorer.config.variant), Tally(show_progress=True) as tally:
        predict_file(scorer, file, reading, output, form, tally)
    note([f"scored {tally.scored:,} of {tally.rows:,} rows", *tally.remarks()])
    if tally.rows and not tally.scored:
        raise SentihopError(
            f"no row of {name_of(file)} could be scored. `sentihop inspect` shows how it is read."
        )
