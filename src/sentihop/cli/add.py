"""`sentihop add`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli.dataset_options import Language, TestFile, Vectors
from sentihop.cli.reading_options import with_reading_options

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions


@with_reading_options
def add(
    name: Annotated[str, typer.Argument(help="A name for the dataset, such as hotel_reviews.")],
    file: Annotated[Path, typer.Argument(help="The file of labelled examples.")],
    test: TestFile = None,
    language: Language = "en",
    vectors: Vectors = None,
    *,
    reading: "ReadOptions",
) -> None:
    """Register your file as a dataset, for `dvc repro` to train on."""
    from sentihop.project.add import OwnDataset, add_dataset
    from sentihop.project.root import find_root

    dataset = OwnDataset(name, file, test, language, vectors, reading)
    print(add_dataset(find_root(Path.cwd()), dataset))
    print("Next: `dvc repro`, in the project's top folder.")
