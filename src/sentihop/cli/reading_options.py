"""The options that say how to read a file, shared by every command that takes one."""

import functools
import inspect
from collections.abc import Callable, Collection
from typing import Annotated, Any

import typer


def _option(kind: Any, flag: str, metavar: str | None, help_text: str) -> Any:
    panel = "Reading the file"
    option = typer.Option(flag, metavar=metavar, help=help_text, rich_help_panel=panel)
    return Annotated[kind, option]


def _column(role: str, help_text: str) -> Any:
    return _option(str | None, f"--{role}-column", "NAME", help_text)


# By the fields of ReadOptions.
_OPTIONS = {
    "text": _column("text", "The column of texts."),
    "aspect": _column("aspect", "The column of aspect terms, or '' to ignore it."),
    "label": _column("label", "The column of labels, or '' to ignore it."),
    "start": _column("start", "The column of offsets at which aspects start, counted from 0."),
    "end": _column("end", "The column of offsets just after their ends."),
    "format": _option(
        str | None,
        "--format",
        "FORMAT",
        "One of semeval, three_line, arts, csv, tsv, jsonl, json, excel, parquet, text.",
    ),
    "sheet": _option(str | None, "--sheet", "NAME", "The sheet of a workbook."),
    "encoding": _option(
        str | None, "--encoding", "NAME", "Needed beyond UTF-8, UTF-16 and Windows-1252."
    ),
    "ignore_case": _option(
        bool | None,
        "--ignore-case",
        None,
        "Let a term differ in case from the text at its offsets.",
    ),
}


def with_reading_options(
    command: Callable[..., None], offered: Collection[str] = _OPTIONS.keys()
) -> Callable[..., None]:
    """Offer the reading options in place of the command's keyword argument `reading`.

        @with_reading_options
        def count(file: Path, *, reading: "ReadOptions") -> None: ...

    `reading.model_dump(exclude_defaults=True)` gives just what the user said.
    """

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        from sentihop.corpus.options import ReadOptions

        values = {key: arguments.pop(f"reading_{key}") for key in offered}
        given = {key: value for key, value in values.items() if value is not None}
        command(**arguments, reading=ReadOptions.parse(given, "the command line"))

    own = inspect.signature(command).parameters.values()
    parameters = [parameter for parameter in own if parameter.name != "reading"] + [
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


# For files of raw text, whose other columns have no role.
with_text_options = functools.partial(
    with_reading_options, offered=("text", "format", "sheet", "encoding")
)
