"""What the commands that use a model share."""

import gc
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from sentihop.inference.predictor import Predictor

Model = Annotated[
    Path, typer.Option(metavar="DIR", help="A bundle, such as models/restaurant/memnet.")
]
SPAN_HELP = "An aspect by its offsets, for a term that occurs twice."


def load_model(folder: Path) -> "Predictor":
    from sentihop.text.spacy_import import import_spacy_without_torch

    import_spacy_without_torch()
    from sentihop.inference.predictor import Predictor

    gc.set_threshold(20_000)  # at Python's 700, collecting takes a sixth of a long stream's time
    return Predictor.load(folder)


def parse_span(span: str) -> tuple[int, int]:
    try:
        start, end = map(int, span.split(":"))
    except ValueError:
        message = f"{span!r} is not two offsets, such as 4:8."
        raise typer.BadParameter(message, param_hint="--span") from None
    return start, end


def note(remarks: Iterable[str]) -> None:
    for remark in remarks:
        print(f"note: {remark}", file=sys.stderr)
