"""`sentihop init`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli.dataset_options import Language, TestFile, Vectors
from sentihop.cli.reading_options import with_reading_options
from sentihop.errors import SentihopError

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions

NAME = "reviews"


@with_reading_options
def init(
    folder: Annotated[Path, typer.Argument(help="Where to create the project.")],
    sample: Annotated[
        bool, typer.Option("--sample", help="Use the sample, which needs no download.")
    ] = False,
    variant: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Train only this variant. May be repeated."),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use only your file of labelled examples.")
    ] = None,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="Its dataset's name.")] = NAME,
    test: TestFile = None,
    language: Language = "en",
    vectors: Vectors = None,
    *,
    reading: "ReadOptions",
) -> None:
    """Create a project with the papers' datasets, the sample, or your own file."""
    from sentihop.project.add import OwnDataset
    from sentihop.project.init import init_project

    own = OwnDataset(name, data or Path(), test, language, vectors, reading)
    if data and sample:
        raise SentihopError("Give --data or --sample. `sentihop add` can add your file later.")
    if not data and own != OwnDataset(NAME, Path()):
        raise SentihopError("These options describe a file of your own. Give it with --data.")
    print(init_project(folder, sample, own if data else None, variant or ()))
    print("Next: `dvc repro`, in that folder.")
