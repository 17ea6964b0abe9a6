"""`sentihop inspect`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli.reading_options import with_reading_options

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions


@with_reading_options
def inspect(
    file: Annotated[Path, typer.Argument(help="The file to read, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
    all_lines: Annotated[
        bool, typer.Option("--all-lines", help="List every line number, not just the first ones.")
    ] = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Show what is understood of a file, before any training."""
    from sentihop.corpus.read import read_corpus
    from sentihop.reporting.inspection import counts, describe

    corpus = read_corpus(file, reading)
    print(json.dumps(counts(corpus)) if as_json else describe(corpus, all_lines))
