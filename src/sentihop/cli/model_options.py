"""What the commands that use a model share."""

import gc
import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sentihop.answers import Prediction

if TYPE_CHECKING:
    from sentihop.inference.predictor import Predictor

Model = Annotated[
    Path, typer.Option(metavar="DIR", help="A bundle, such as models/restaurant/compact.")
]
Text = Annotated[str | None, typer.Option(help="One text, in place of a file.")]
OutputFormat = Annotated[
    Literal["csv", "tsv", "jsonl", "parquet"] | None,
    typer.Option(metavar="FORMAT", help="csv, tsv, jsonl or parquet, if no suffix says so."),
]
SPAN_HELP = "An aspect by its offsets, for a term that occurs twice."


def load_model(folder: Path) -> "Predictor":
    from sentihop.text.spacy_import import import_spacy_without_torch

    import_spacy_without_torch()
    from sentihop.inference.predictor import Predictor

    gc.set_threshold(20_000)  # at Python's 700, collecting takes a sixth of a long stream's time
    return Predictor.load(folder)


def threads_for(variant: str) -> AbstractContextManager[None]:
    """Only the encoder gains by threads. In the others' small steps, they mostly wait."""
    from sentihop.training.parallel import one_thread

    return nullcontext() if variant == "encoder" else one_thread()


def check_input(
    file: Path | None, text: str | None, as_json: bool, writes_rows: bool, needs_file: bool
) -> None:
    if (file is None) == (text is None):
        raise typer.BadParameter("Give either a FILE or --text.")
    if as_json and writes_rows:
        raise typer.BadParameter("--json is for standard output. For a file, use -o NAME.jsonl.")
    if file is None and needs_file:
        raise typer.BadParameter("The options for reading and writing files need a FILE.")


def parse_span(span: str) -> tuple[int, int]:
    try:
        start, end = map(int, span.split(":"))
    except ValueError:
        message = f"{span!r} is not two offsets, such as 4:8."
        raise typer.BadParameter(message, param_hint="--span") from None
    return start, end


def print_predictions(predictions: Sequence[Prediction], as_json: bool) -> None:
    from sentihop.reporting.predictions import describe_predictions

    lines = (json.dumps(prediction.as_json()) for prediction in predictions)
    print("\n".join(lines) if as_json else describe_predictions(predictions))


def note(remarks: Iterable[str]) -> None:
    for remark in remarks:
        print(f"note: {remark}", file=sys.stderr)
