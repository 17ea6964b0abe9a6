"""`sentihop predict`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli import options
from sentihop.cli.options import Model, load_model, note, option
from sentihop.cli.reading_options import with_reading_options

if TYPE_CHECKING:
    from sentihop.formats.options import ReadOptions


@with_reading_options
def predict(
    model: Model,
    file: options.File = None,
    text: options.Text = None,
    aspect: Annotated[
        list[str] | None, option("An aspect of the text. Repeatable.", "TERM")
    ] = None,
    span: Annotated[list[str] | None, options.SPAN] = None,
    output: options.Output = None,
    output_format: options.OutputFormat = None,
    as_json: options.JsonLines = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Predict the sentiment of a text, or of each row of a file."""
    writes_rows = bool(output or output_format)
    options.check_input(
        file, text, as_json, writes_rows, writes_rows or bool(reading.model_fields_set)
    )
    if file is not None:
        if aspect or span:
            raise typer.BadParameter("A FILE holds its own aspects: see --aspect-column.")
        _predict_file(model, file, reading, output or Path("-"), output_format, as_json)
    elif text is not None:
        _predict_text(model, text, [*(aspect or []), *map(options.parse_span, span or [])], as_json)


def _predict_text(
    model: Path, text: str, aspects: list[str | tuple[int, int]], as_json: bool
) -> None:
    from sentihop.predict.terminal import NARROWED

    predictor = load_model(model)
    predictions = [predictor.predict(text, a) for a in aspects] or [predictor.predict(text)]
    if any(prediction.narrowed for prediction in predictions):
        note([NARROWED])
    options.check_language(predictor, text)
    options.print_predictions(predictions, as_json)


def _predict_file(
    model: Path, file: Path, reading: "ReadOptions", output: Path, form: str | None, as_json: bool
) -> None:
    from sentihop.predict.rows import Tally
    from sentihop.predict.table import PREDICTIONS, format_of, predict_file

    form = PREDICTIONS if as_json else form or format_of(output)
    scorer = load_model(model).scorer
    tally = Tally(show_progress=True, language=scorer.language)
    with options.threads_for(scorer.family), tally:
        predict_file(scorer, file, reading, output, form, tally)
    note([f"scored {tally.scored:,} of {tally.rows:,} rows", *tally.remarks()])
    options.warn(tally.languages.warnings())
