"""`sentihop predict`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli import options
from sentihop.cli.options import Model, load_model, note, option
from sentihop.cli.reading_options import with_reading_options

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions
    from sentihop.predictor import Predictor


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
    device: options.Device = "cpu",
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
        from sentihop.predict.table import PREDICTIONS, forms_of

        targets = forms_of(output or [Path("-")], PREDICTIONS if as_json else output_format)
        _predict_file(load_model(model, device), file, reading, targets)
    elif text is not None:
        aspects: list[str | tuple[int, int]] = [
            *(aspect or []),
            *map(options.parse_span, span or []),
        ]
        _predict_text(load_model(model, device), text, aspects, as_json)


def _predict_text(
    predictor: "Predictor", text: str, aspects: list[str | tuple[int, int]], as_json: bool
) -> None:
    from sentihop.predict.terminal import NARROWED

    predictions = [predictor.predict(text, a) for a in aspects] or [predictor.predict(text)]
    if any(prediction.narrowed for prediction in predictions):
        note([NARROWED])
    options.check_language(predictor, text)
    options.print_predictions(predictions, as_json)


def _predict_file(
    predictor: "Predictor", file: Path, reading: "ReadOptions", targets: list[tuple[Path, str]]
) -> None:
    from sentihop.predict.files import predict_file
    from sentihop.predict.rows import Tally
    from sentihop.project.data_files import project_data

    scorer = predictor.scorer
    tally = Tally.for_command(scorer)
    with options.threads_for(scorer), tally:
        predict_file(scorer, file, reading, targets, tally, project_data(dict(targets)))
    note([f"scored {tally.scored:,} of {tally.rows:,} rows", *tally.remarks()])
    options.warn(tally.warnings())
