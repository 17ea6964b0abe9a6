"""`sentihop evaluate`, `explain` and `export`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli import options
from sentihop.cli.options import Model, load_model, note, option
from sentihop.cli.reading_options import with_reading_options

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions

_LABEL_MAP = option(
    "The model's label for each of the file's, as in pos=positive,neg=negative. "
    "Nothing after = leaves those rows out. Repeatable.",
    "MAP",
)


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
    span: Annotated[str | None, options.SPAN] = None,
    html: options.Page = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the attention as JSON.")] = False,
) -> None:
    """Show what a prediction rests on: each hop's attention, and each word's share."""
    from sentihop.formats.writing.earlier_outputs import Kind
    from sentihop.formats.writing.output import Outputs
    from sentihop.predict.explanation import caveats, explanation_page, print_explanation

    if aspect is not None and span is not None:
        raise typer.BadParameter("Give either --aspect or --span.")
    asked = aspect if span is None else options.parse_span(span)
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
