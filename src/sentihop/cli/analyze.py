"""`sentihop analyze`."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sentihop.cli import options
from sentihop.cli.options import Model, load_model, note, option
from sentihop.cli.reading_options import TextColumns, with_reading_options
from sentihop.core.errors import SentihopError
from sentihop.project.root import project_data

if TYPE_CHECKING:
    from sentihop.corpus.options import ReadOptions
    from sentihop.reviews.findings.summary import Summary

_TITLE = option("Read this column too, as each review's title.", "COLUMN")
_PROS = option("Read this column as what people liked. It can be repeated.", "COLUMN")
_CONS = option("Read this column as what people disliked. It can be repeated.", "COLUMN")
_BY = option("Compare its values, or its dates' periods. Repeat it for a second column.", "COLUMN")
_PERIOD = option("Group dates by week, month, quarter or year. By default, as fits them.", "PERIOD")
_RATING = option("The column of stars, if its name is unusual, or '' to ignore it.", "COLUMN")
_KEEP = option("Show this column in the page and the workbook. It can be repeated.", "COLUMN")
_THEMES = option("A file of themes to edit: read if it is there, and else written.", "FILE")
_CATEGORIES = option("Count under your own list: a line is Name, or Name: phrase, phrase.", "FILE")
_PRODUCT = option("A name of the thing reviewed, which is then no theme. Repeatable.", "NAME")
_UNSURE = option("Write the least sure reviews to correct: .xlsx, .csv or .json.", "FILE")
_NO_CACHE = option("Neither read nor keep the model's answers.", None, "--no-cache")
_CLEAR = option("Delete them.", None, "--clear")
_WRITE = "Write all tables (.xlsx, .json), or a row for each opinion with the file's columns."
_OUTPUT = option(f"{_WRITE} Repeatable.", "OUT", "--output", "-o")


@partial(with_reading_options, offered=("format", "sheet", "no_header", "encoding"))
def analyze(
    file: options.File = None,
    model: Model = Path("general"),
    text: options.Text = None,
    title: Annotated[str | None, _TITLE] = None,
    pros: Annotated[list[str] | None, _PROS] = None,
    cons: Annotated[list[str] | None, _CONS] = None,
    by: Annotated[list[str] | None, _BY] = None,
    period: Annotated[Literal["week", "month", "quarter", "year"] | None, _PERIOD] = None,
    rating: Annotated[str | None, _RATING] = None,
    keep: Annotated[list[str] | None, _KEEP] = None,
    themes: Annotated[Path | None, _THEMES] = None,
    categories: Annotated[Path | None, _CATEGORIES] = None,
    product: Annotated[list[str] | None, _PRODUCT] = None,
    top: Annotated[int, option("How many themes the summary lists.", "N", min=1)] = 10,
    html: options.Page = None,
    output: Annotated[list[Path] | None, _OUTPUT] = None,
    output_format: options.OutputFormat = None,
    as_json: options.JsonLines = False,
    unsure: Annotated[Path | None, _UNSURE] = None,
    unsure_reviews: Annotated[int, option("How many reviews --unsure writes.", "N", min=1)] = 150,
    device: options.Device = "cpu",
    no_cache: Annotated[bool, _NO_CACHE] = False,
    text_column: TextColumns = None,
    *,
    reading: "ReadOptions",
) -> None:
    """Find the opinions of raw reviews, group them into themes, and say what to fix first."""
    for_files: list[object] = [
        output,
        output_format,
        html,
        by,
        keep,
        themes,
        unsure,
        reading.model_fields_set,
    ]
    for_files += [period, title, text_column, pros, cons, product, categories]
    needs_file = any(for_files) or rating is not None
    options.check_input(file, text, as_json, bool(output or output_format), needs_file)
    if file is None:
        predictor = load_model(model, device, True)
        predictions = predictor.analyze(text or "")
        options.check_language(predictor, text or "")
        if predictions:
            options.print_predictions(predictions, as_json)
        else:
            note([predictor.finder.nothing_found])
        return
    from sentihop.formats.writing.replacing import STDOUT
    from sentihop.predict.rows import Tally
    from sentihop.predict.table import PREDICTIONS
    from sentihop.reviews.findings.opinions.cache import Cache
    from sentihop.reviews.findings.opinions.remembering import Memory
    from sentihop.reviews.findings.reading.columns import Columns
    from sentihop.reviews.outputs.files import Job, analyze_file
    from sentihop.reviews.outputs.terminal import describe_summary

    targets = output or ([STDOUT] if as_json or output_format else [])
    written = [path for path in (*dict.fromkeys(targets), html, themes, unsure) if path]
    if len(set(written)) < len(written):
        raise typer.BadParameter("Two outputs cannot go to the same place.")
    pros, cons = pros or [], cons or []
    text_column = [*(text_column or []), *pros, *cons]
    job = Job(
        file,
        reading.model_copy(update={"text": text_column[0]}) if text_column else reading,
        Columns(by or (), rating, keep or (), title, text_column[1:], period, pros, cons),
        targets,
        PREDICTIONS if as_json else output_format,
        html,
        themes,
        unsure,
        unsure_reviews,
        project_data(written),
        product or (),
        categories,
    )
    shown_on = sys.stderr if STDOUT in written else sys.stdout
    memory, predictor = Memory(Cache(not no_cache)), load_model(model, device, True)
    tally = Tally(predictor.scorer)

    def show(summary: "Summary") -> None:
        note([*memory.notes(), *tally.remarks(), *summary.notes])
        options.warn(tally.warnings())
        print(describe_summary(summary, top), file=shown_on, flush=True)

    try:
        with options.threads_for(predictor.scorer):
            analyze_file(predictor.finder.remembering(memory), job, tally, show)
    except (KeyboardInterrupt, SystemExit) as stop:
        if not isinstance(stop.__cause__, BrokenPipeError):  # a reader such as `head` had enough
            with suppress(OSError):  # the terminal may be gone
                note(memory.notes_on_stopping())
        raise


def cache(clear: Annotated[bool, _CLEAR] = False) -> None:
    """Show where `analyze` keeps its model's answers between runs, or delete them."""
    from sentihop.reviews.findings.opinions.cache import Cache

    kept = Cache()
    folder = kept.file.parent
    try:
        size = f"{kept.size() / 1e6:,.1f} MB of answers"
        if clear:
            kept.clear()
    except OSError as error:
        raise SentihopError(f"{folder}: {error.strerror}. Check its permissions.") from None
    bound = f"At most {kept.bound // 10**6:,} MB are kept." if kept.is_on else "It is switched off."
    print(f"Deleted {size} from {folder}." if clear else f"{folder} holds {size}. {bound}")
