"""The options that several commands have, and the loading and printing that go with them."""

import gc
import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from sentihop.predict.answers import Prediction

if TYPE_CHECKING:
    from sentihop.predict.scorer import Scorer
    from sentihop.predictor import Predictor


def option(help_text: str, metavar: str | None = None, *flags: str, **more: Any) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help_text, **more)


_FILE = typer.Argument(metavar="[FILE]", help="The file to read, or - for standard input.")
_OUTPUT = option(
    "Write the rows here, with all of the file's columns. Repeatable.", "OUT", "--output", "-o"
)
_FORMAT = option(
    "csv, tsv, jsonl, parquet or xlsx, if no suffix says so. "
    "Or excel-csv, whose accents Excel reads.",
    "FORMAT",
)
_JSON = typer.Option("--json", help="One line of JSON a prediction, without other columns.")

Model = Annotated[
    Path, option("general, multilingual, or a bundle such as models/restaurant/compact.", "DIR")
]
Device = Annotated[Literal["cpu", "cuda", "auto"], option("Where `general` runs.")]
File = Annotated[Path | None, _FILE]
Text = Annotated[str | None, option("One text, in place of a file.")]
Output = Annotated[list[Path] | None, _OUTPUT]
OutputFormat = Annotated[
    Literal["csv", "tsv", "jsonl", "parquet", "xlsx", "excel-csv"] | None, _FORMAT
]
JsonLines = Annotated[bool, _JSON]
Page = Annotated[Path | None, option("Also write a self-contained page.", "PAGE")]


def load_model(folder: Path, device: str = "cpu", is_lazy: bool = False) -> "Predictor":
    gc.set_threshold(20_000)  # at Python's 700, collecting takes a tenth of a long stream's time
    from sentihop.predictor import Predictor
    from sentihop.reviews.model.bundles import is_general
    from sentihop.text.spacy_import import import_spacy_without_torch

    if not is_general(folder):
        import_spacy_without_torch()
    return Predictor.load(folder, device, is_lazy)


def threads_for(scorer: "Scorer") -> AbstractContextManager[None]:
    """Only a large model gains by threads. In the others' small steps, they mostly wait."""
    from sentihop.core.threads import one_thread

    return nullcontext() if scorer.is_large else one_thread()


def check_input(
    file: Path | None, text: str | None, as_json: bool, writes_rows: bool, needs_file: bool
) -> None:
    if (file is None) == (text is None):
        raise typer.BadParameter("Give either a FILE or --text.")
    if as_json and writes_rows:
        raise typer.BadParameter("--json is for standard output. For a file, use -o NAME.jsonl.")
    if file is None and needs_file:
        raise typer.BadParameter("The options for reading and writing files need a FILE.")


def print_predictions(predictions: Sequence[Prediction], as_json: bool) -> None:
    from sentihop.predict.terminal import describe_predictions

    lines = (json.dumps(prediction.as_json()) for prediction in predictions)
    print("\n".join(lines) if as_json else describe_predictions(predictions))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def check_language(predictor: "Predictor", text: str) -> None:
    warn(predictor.scorer.languages.warnings(text))


def note(remarks: Iterable[str]) -> None:
    for remark in remarks:
        print(f"note: {remark}", file=sys.stderr)
