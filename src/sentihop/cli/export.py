"""`sentihop export`."""

from pathlib import Path
from typing import Annotated

import typer

from sentihop.cli.model_options import Model, load_model


def export(
    model: Model,
    folder: Annotated[Path, typer.Argument(help="A new folder for the copy.")],
    extractor: Annotated[
        bool, typer.Option("--extractor", help="Add what `analyze` needs, if the model lacks it.")
    ] = False,
) -> None:
    """Write a self-contained copy of a model, for a machine without the word vectors."""
    load_model(model).export(folder, extractor)
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    print(f"Wrote {folder} ({size / 1e6:,.1f} MB)")
