"""`sentihop predict`, `evaluate`, `explain` and `export`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli import options
from sentihop.cli.options import Model, load_model, note, option
from sentihop.cli.reading_options import with_reading_options
from sentihop.project.root import project_data

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions

_ASPECT = option("An aspect of the text. Repeatable.", "TERM")
_SPAN = option("An aspect by its offsets, for a term that occurs twice.", "START:END")
_LABEL_MAP = option(
    "The model's label for each of the file's, as in pos=positive,neg=negative. "
    "Nothing after = leaves those rows out. Repeatable.",
    "MAP",
)


@with_reading_options
def predict(
    model: Model,
    file: options.File = None,
    text: options.Text = None,
    aspect: Annotated[list[str] | None, _ASPECT] = None,
    span: Annotated[list[str] | None, _SPAN] = None,
    output: options.Output = None,
    output_format: options.OutputFormat = None,
    as_json: options.JsonLines = False,
    device: options.Device = "cpu",
    *,
    reading: "ReadOptions",
) -> None:
    """Predict the sentiment of a text, or of each row of a file."""
    writes_rows = bool(output or output_format)
    needs_file = writes_rows or bool(reading.model_fields_set)
    options.check_input(file, text, as_json, writes_rows, needs_file)
    if file is None:
        from sentihop.predict.terminal import NARROWED

        aspects: list[str | tuple[int, int]] = [*(aspect or []), *map(_parse_span, span or [])]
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


@with_reading_options
def evaluate(
    model: Model,
    file: Annotated[Path, typer.Argument(help="Labelled examples, or - for standard input.")],
    label_map: Annotated[list[str] | None, _LABEL_MAP] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
    device: options.Device = "cpu",
    *,
    reading: "ReadOptions",
) -> None:
    """Score a model on a labelled file. Conflict examples are left out."""
    from sentihop.predict.evaluation import overlap_warnings
    from sentihop.predict.rows import Tally
    from sentihop.predict.terminal import describe_evaluation
    from sentihop.scoring.label_map import parse_label_map

    mapping = parse_label_map(label_map or [])
    predictor = load_model(model, device)
    with (
        options.threads_for(predictor.scorer),
        Tally(predictor.scorer, show_progress=True) as tally,
    ):
        evaluation = predictor.evaluator(file, mapping, tally).evaluate(reading)
    note(tally.remarks())
    options.warn([*overlap_warnings(evaluation), *tally.warnings()])
    print(json.dumps(evaluation.as_json()) if as_json else describe_evaluation(evaluation))


def explain(
    model: Model,
    text: Annotated[str, typer.Option(help="The text.")],
    aspect: Annotated[str | None, typer.Option(metavar="TERM", help="Its aspect.")] = None,
    span: Annotated[str | None, _SPAN] = None,
    html: options.Page = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the attention as JSON.")] = False,
) -> None:
    """Show what a prediction rests on: each hop's attention, and each word's share."""
    from sentihop.formats.writing.earlier_outputs import Kind
    from sentihop.formats.writing.output import Outputs
    from sentihop.predict.explanation import caveats, explanation_page, print_explanation

    if aspect is not None and span is not None:
        raise typer.BadParameter("Give either --aspect or --span.")
    asked = aspect if span is None else _parse_span(span)
    with Outputs() as outputs:
        page = html and outputs.add(html, Kind.EXPLANATION)
        predictor = load_model(model)
        explanation = predictor.explain(text, asked)
        options.check_language(predictor, text)
        if page:
            with page.writing() as file:
                file.write(explanation_page(explanation).encode(errors="backslashreplace"))
        if as_json:
            note(caveats(explanation))
            print(json.dumps(explanation.as_json()))
        else:
            print_explanation(explanation)
        sys.stdout.flush()


def export(
    model: Model,
    folder: Annotated[Path, typer.Argument(help="A new folder for the copy.")],
    extractor: Annotated[bool, option("Add what `analyze` needs.", None, "--extractor")] = False,
) -> None:
    """Write a self-contained copy of a model, for a machine without the word vectors."""
    load_model(model).export(folder, extractor)
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    print(f"Wrote {folder} ({size / 1e6:,.1f} MB)")


def _parse_span(span: str) -> tuple[int, int]:
    try:
        start, end = map(int, span.split(":"))
    except ValueError:
        message = f"{span!r} is not two offsets, such as 4:8."
        raise typer.BadParameter(message, param_hint="--span") from None
    return start, end
