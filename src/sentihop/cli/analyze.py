"""`sentihop analyze`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli.model_options import (
    Model,
    OutputFormat,
    Text,
    check_input,
    load_model,
    note,
    print_predictions,
    threads_for,
)
from sentihop.cli.reading_options import with_text_options

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions
    from sentihop.inference.reviews import Request

TOPICS_ON_THE_PAGE = 100


@with_text_options
def analyze(
    model: Model,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A file of reviews, or - for standard input."),
    ] = None,
    text: Text = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Compare its values, or the months of its dates."),
    ] = None,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many aspects the summary lists.")
    ] = 15,
    html: Annotated[
        Path | None, typer.Option(metavar="PAGE", help="Also write a self-contained page.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="OUT", help="Write a row an aspect here, with all columns."
        ),
    ] = None,
    output_format: OutputFormat = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="One line of JSON an aspect, without other columns.")
    ] = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Find the aspects of raw reviews, judge them, and sum up praise and complaints."""
    for_files = output or output_format or html or by is not None or reading.model_fields_set
    check_input(file, text, as_json, bool(output or output_format), bool(for_files))
    if file is None:
        _analyze_text(model, text or "", as_json)
        return
    from sentihop.inference.output import STDOUT
    from sentihop.inference.reviews import Request
    from sentihop.inference.table import PREDICTIONS, format_of

    target = output or (STDOUT if as_json or output_format else None)
    if html and target and html.resolve() == target.resolve():
        raise typer.BadParameter("The page and the rows cannot go to the same place.")
    form = PREDICTIONS if as_json else output_format or format_of(target or STDOUT)
    topics = max(top, TOPICS_ON_THE_PAGE if html else 0)
    _analyze_file(model, Request(file, reading, target, form, by, topics), top, html)


def _analyze_text(model: Path, text: str, as_json: bool) -> None:
    from sentihop.inference.reviews import NONE_FOUND

    predictions = load_model(model).analyze(text)
    if predictions:
        print_predictions(predictions, as_json)
    else:
        note([NONE_FOUND])


def _analyze_file(model: Path, request: "Request", top: int, html: Path | None) -> None:
    from sentihop.corpus.source import name_of
    from sentihop.inference.output import STDOUT, open_output, refuse_overwriting
    from sentihop.inference.reviews import analyze_file
    from sentihop.inference.rows import Tally
    from sentihop.reporting.digest import describe_digest
    from sentihop.reporting.digest_page import digest_page

    predictor = load_model(model)
    analyzer = predictor.analyzer
    with ExitStack() as stack:
        if html:  # opened first, so that a slip in its name costs no time
            refuse_overwriting(request.source, html, "--html")
            page = stack.enter_context(open_output(html))
        with threads_for(predictor.variant), Tally(show_progress=True) as tally:
            digest = analyze_file(analyzer, request, tally)
        if html:
            config = predictor.bundle.config
            names = Path(name_of(request.source)).name, f"{config.dataset}/{config.variant}"
            page.write(digest_page(digest, *names).encode(errors="backslashreplace"))
    note([*tally.remarks(), *digest.notes])
    is_taken = STDOUT in (request.target, html)
    print(describe_digest(digest, top), file=sys.stderr if is_taken else sys.stdout)
