"""`sentihop analyze`."""

import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentihop.cli import options
from sentihop.cli.options import Model, load_model, note, option
from sentihop.cli.reading_options import with_text_options

if TYPE_CHECKING:
    from sentihop.analyze.reviews import Request
    from sentihop.formats.options import ReadOptions

TOPICS_ON_THE_PAGE = 100


@with_text_options
def analyze(
    model: Model,
    file: options.File = None,
    text: options.Text = None,
    by: Annotated[str | None, option("Compare its values, or its dates' months.", "COLUMN")] = None,
    top: Annotated[int, option("How many aspects the summary lists.", "N", min=1)] = 15,
    html: options.Page = None,
    output: options.Output = None,
    output_format: options.OutputFormat = None,
    as_json: options.JsonLines = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Find the aspects of raw reviews, judge them, and sum up praise and complaints."""
    for_files = output or output_format or html or by is not None or reading.model_fields_set
    options.check_input(file, text, as_json, bool(output or output_format), bool(for_files))
    if file is None:
        _analyze_text(model, text or "", as_json)
        return
    from sentihop.analyze.reviews import Request
    from sentihop.formats.output import STDOUT
    from sentihop.predict.table import PREDICTIONS, format_of

    target = output or (STDOUT if as_json or output_format else None)
    if html and target and html.resolve() == target.resolve():
        raise typer.BadParameter("The page and the rows cannot go to the same place.")
    form = PREDICTIONS if as_json else output_format or format_of(target or STDOUT)
    topics = max(top, TOPICS_ON_THE_PAGE if html else 0)
    _analyze_file(model, Request(file, reading, target, form, by, topics), top, html)


def _analyze_text(model: Path, text: str, as_json: bool) -> None:
    from sentihop.analyze.reviews import NONE_FOUND

    predictor = load_model(model)
    predictions = predictor.analyze(text)
    options.check_language(predictor, text)
    if predictions:
        options.print_predictions(predictions, as_json)
    else:
        note([NONE_FOUND])


def _analyze_file(model: Path, request: "Request", top: int, html: Path | None) -> None:
    from sentihop.analyze.page import summary_page
    from sentihop.analyze.reviews import analyze_file
    from sentihop.analyze.terminal import describe_summary
    from sentihop.formats.input_file import name_of
    from sentihop.formats.output import STDOUT, open_output, refuse_overwriting
    from sentihop.predict.rows import Tally

    predictor = load_model(model)
    analyzer = predictor.analyzer
    with ExitStack() as stack:
        if html:  # opened first, so that a slip in its name costs no time
            refuse_overwriting(request.source, html, "--html")
            page = stack.enter_context(open_output(html))
        tally = Tally(show_progress=True, language=predictor.scorer.language)
        with options.threads_for(predictor.scorer.family), tally:
            summary = analyze_file(analyzer, request, tally)
        if html:
            config = predictor.bundle.config
            names = Path(name_of(request.source)).name, f"{config.dataset}/{config.variant}"
            warned = replace(summary, notes=[*tally.languages.warnings(), *summary.notes])
            page.write(summary_page(warned, *names).encode(errors="backslashreplace"))
    note([*tally.remarks(), *summary.notes])
    options.warn(tally.languages.warnings())
    is_taken = STDOUT in (request.target, html)
    print(describe_summary(summary, top), file=sys.stderr if is_taken else sys.stdout)
