"""`sentihop analyze`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli import options
from sentihop.cli.options import Model, load_model, note, option
from sentihop.cli.reading_options import with_text_options

if TYPE_CHECKING:
    from sentihop.analyze.files import Request
    from sentihop.formats.options import ReadOptions
    from sentihop.predictor import Predictor

_TITLE = option("Read this column too, as each review's title.", "COLUMN")
_BY = option("Compare its values, or its dates' months. Repeat it for a second column.", "COLUMN")
_RATING = option("The column of stars, if its name is unusual, or '' to ignore it.", "COLUMN")
_KEEP = option("Show this column in the page and the workbook. It can be repeated.", "COLUMN")
_THEMES = option("A file of themes to edit: read if it is there, and else written.", "FILE")
_UNSURE = option("Write the least sure reviews to correct: .xlsx, .csv or .json.", "FILE")
_OUTPUT = option(
    "Write the workbook (.xlsx), or a row for each opinion with all of the file's columns.",
    "OUT",
    "--output",
    "-o",
)


@with_text_options
def analyze(
    file: options.File = None,
    model: Model = options.DEFAULT_MODEL,
    text: options.Text = None,
    title: Annotated[str | None, _TITLE] = None,
    by: Annotated[list[str] | None, _BY] = None,
    rating: Annotated[str | None, _RATING] = None,
    keep: Annotated[list[str] | None, _KEEP] = None,
    themes: Annotated[Path | None, _THEMES] = None,
    top: Annotated[int, option("How many themes the summary lists.", "N", min=1)] = 15,
    html: options.Page = None,
    output: Annotated[Path | None, _OUTPUT] = None,
    output_format: options.OutputFormat = None,
    as_json: options.JsonLines = False,
    unsure: Annotated[Path | None, _UNSURE] = None,
    unsure_reviews: Annotated[int, option("How many reviews --unsure writes.", "N", min=1)] = 150,
    device: options.Device = "cpu",
    *,
    reading: "ReadOptions",
) -> None:
    """Find the opinions of raw reviews, group them into themes, and say what to fix first."""
    for_files = [output, output_format, html, by, keep, themes, unsure, reading.model_fields_set]
    needs_file = any([*for_files, title]) or rating is not None
    options.check_input(file, text, as_json, bool(output or output_format), needs_file)
    if file is None:
        _analyze_text(load_model(model, device), text or "", as_json)
        return
    from sentihop.analyze.files import Request
    from sentihop.analyze.reviews import Columns
    from sentihop.formats.output import STDOUT
    from sentihop.predict.table import PREDICTIONS, format_of

    target = output or (STDOUT if as_json or output_format else None)
    form = PREDICTIONS if as_json else output_format or format_of(target or STDOUT)
    columns = Columns(by or (), rating, keep or (), title)
    request = Request(file, reading, columns, target, form, html, themes, unsure, unsure_reviews)
    if len({path.resolve() for path in request.targets.values()}) < len(request.targets):
        raise typer.BadParameter("Two outputs cannot go to the same place.")
    _analyze_file(load_model(model, device), request, top)


def _analyze_text(predictor: "Predictor", text: str, as_json: bool) -> None:
    from sentihop.analyze.summary import NO_OPINION, NONE_FOUND

    predictions = predictor.analyze(text)
    options.check_language(predictor, text)
    if predictions:
        options.print_predictions(predictions, as_json)
    else:
        note([NO_OPINION if predictor.scorer.finds_opinions else NONE_FOUND])


def _analyze_file(predictor: "Predictor", request: "Request", top: int) -> None:
    from sentihop.analyze.files import analyze_file
    from sentihop.analyze.terminal import describe_summary
    from sentihop.formats.output import STDOUT
    from sentihop.predict.rows import Tally

    tally = Tally.for_command(predictor.scorer, show_progress=False)
    with options.threads_for(predictor.scorer.family):
        summary = analyze_file(predictor.analyzer, request, tally)
    note([*tally.remarks(), *summary.notes])
    options.warn(tally.warnings())
    is_taken = STDOUT in request.targets.values()
    print(describe_summary(summary, top), file=sys.stderr if is_taken else sys.stdout)
