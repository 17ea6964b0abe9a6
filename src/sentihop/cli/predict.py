"""`sentihop predict`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli import options
from sentihop.cli.options import Model, load_model, note, option
from sentihop.cli.reading_options import with_reading_options
from sentihop.project.root import project_data

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions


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
    if file is None:
        from sentihop.predict.terminal import NARROWED

        aspects: list[str | tuple[int, int]] = [
            *(aspect or []),
            *map(options.parse_span, span or []),
        ]
        predictor, text = load_model(model, device), text or ""
        predictions = [predictor.predict(text, a) for a in aspects] or [predictor.predict(text)]
        if any(prediction.narrowed for prediction in predictions):
            note([NARROWED])
        options.check_language(predictor, text)
        options.print_predictions(predictions, as_json)
        return
    if aspect or span:
        raise typer.BadParameter("A FILE holds its own aspects: see --aspect-column.")
    from sentihop.predict.files import predict_file
    from sentihop.predict.rows import Tally
    from sentihop.predict.table import PREDICTIONS, forms_of

    targets = forms_of(output or [Path("-")], PREDICTIONS if as_json else output_format)
    scorer = load_model(model, device).scorer
    with options.threads_for(scorer), Tally(scorer, show_progress=True) as tally:
        predict_file(scorer, file, reading, targets, tally, project_data(dict(targets)))
    note([f"scored {tally.scored:,} of {tally.rows:,} rows", *tally.remarks()])
    options.warn(tally.warnings())
