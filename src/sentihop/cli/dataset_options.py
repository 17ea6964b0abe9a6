"""The options that describe a user's dataset, shared by `add` and `init`."""

from pathlib import Path
from typing import Annotated

import typer

TestFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A file of test examples. Otherwise a part is held out."),
]
Language = Annotated[str, typer.Option(metavar="CODE", help="spaCy's code for the language.")]
Vectors = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="Word vectors: the path or URL of a GloVe or fastText text file, or `sample`. "
        "Otherwise the project's are used.",
    ),
]
