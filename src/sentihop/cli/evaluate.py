"""`sentihop evaluate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli.model_options import Model, load_model, note, threads_for
from sentihop.cli.reading_options import with_reading_options

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions


@with_reading_options
def evaluate(
    model: Model,
    file: Annotated[Path, typer.Argument(help="Labelled examples, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Score a model on a labelled file. Conflict examples are left out."""
    from sentihop.inference.evaluation import evaluate_file
    from sentihop.inference.rows import Tally
    from sentihop.reporting.predictions import describe_evaluation

    scorer = load_model(model).scorer
    with threads_for(scorer.config.variant), Tally(show_progress=True) as tally:
        evaluation = evaluate_file(scorer, file, reading, tally)
    note(tally.remarks())
    print(json.dumps(evaluation.as_json()) if as_json else describe_evaluation(evaluation))
