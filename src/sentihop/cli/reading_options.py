"""The options that say how to read a file, shared by every command that takes one."""

import functools
import inspect
from collections.abc import Callable, Collection
from typing import Annotated, Any

from sentihop.cli.options import option


def _option(flag: str, metavar: str | None, help_text: str, kind: Any = str) -> Any:
    return Annotated[
        kind | None, option(help_text, metavar, flag, rich_help_panel="Reading the file")
    ]


_FORMATS = (
    "csv, tsv, jsonl, json, excel, parquet, text, semeval, three_line, triplets, tagged, arts"
)
_OPTIONS = {  # by the fields of ReadOptions
    "text": _option("--text-column", "NAME", "The column of texts."),
    "aspect": _option("--aspect-column", "NAME", "The column of aspect terms, or '' to ignore it."),
    "label": _option("--label-column", "NAME", "The column of labels, or '' to ignore it."),
    "start": _option("--start-column", "NAME", "The column of the aspects' offsets, from 0."),
    "end": _option("--end-column", "NAME", "The column of offsets just after their ends."),
    "format": _option("--format", "FORMAT", f"One of {_FORMATS}."),
    "sheet": _option("--sheet", "NAME", "The sheet of a workbook."),
    "no_header": _option(
        "--no-header", None, "The first row is data. Columns are column_1, column_2, ...", bool
    ),
    "encoding": _option("--encoding", "NAME", "Needed only where it is not recognised."),
    "ignore_case": _option(
        "--ignore-case", None, "Let a term differ in case at its offsets.", bool
    ),
}


def with_reading_options(
    command: Callable[..., None], offered: Collection[str] = _OPTIONS.keys()
) -> Callable[..., None]:
    """Offer the reading options in place of the command's keyword argument `reading`.

        @with_reading_options
        def count(file: Path, *, reading: "ReadOptions") -> None: ...

    `reading.model_dump(exclude_defaults=True)` gives only the options that were given.
    """

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        from sentihop.corpus.options import ReadOptions

        values = {key: arguments.pop(f"reading_{key}") for key in offered}
        given = {key: value for key, value in values.items() if value is not None}
        command(**arguments, reading=ReadOptions.parse(given, "the command line"))

    declared = inspect.signature(command).parameters.values()
    parameters = [parameter for parameter in declared if parameter.name != "reading"] + [
        inspect.Parameter(
            f"reading_{key}", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
        )
        for key, annotation in _OPTIONS.items()
        if key in offered
    ]
    # Typer reads a command's options from these two.
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


# For files of raw text, which may have several columns of it.
TextColumns = _option("--text-column", "NAME", "A column of texts. Repeatable.", list[str])
