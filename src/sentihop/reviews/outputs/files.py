"""What `sentihop analyze FILE` does: open the reviews, and write every output or none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO

from sentihop.corpus.options import ReadOptions
from sentihop.formats.input_file import name_of
from sentihop.formats.writing.earlier_outputs import Kind
from sentihop.formats.writing.output import Outputs
from sentihop.formats.writing.replacing import Protected, is_among
from sentihop.predict.rows import Tally
from sentihop.predict.table import forms_of
from sentihop.reviews.findings.analysis import Analysis, analysis_of
from sentihop.reviews.findings.opinions.finder import Finder
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.findings.reading.source import open_reviews
from sentihop.reviews.findings.summary import Summary
from sentihop.reviews.findings.themes.categories_file import categories_of
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.theme_file import read_themes, themes_text
from sentihop.reviews.outputs import unsure
from sentihop.reviews.outputs.page import summary_page
from sentihop.reviews.outputs.rows import write_opinions
from sentihop.reviews.outputs.tables import write_json, write_workbook

Writer = Callable[[IO[bytes], Analysis], object]


@dataclass(frozen=True)
class Job:
    source: Path
    reading: ReadOptions = field(default_factory=ReadOptions)
    columns: Columns = field(default_factory=Columns)
    output: Sequence[Path] = ()
    form: str | None = None  # of the output: see `table.forms_of`
    html: Path | None = None
    themes: Path | None = None  # read if it is there, and else written
    unsure: Path | None = None
    unsure_reviews: int = 0
    project_data: Sequence[Path] = ()
    product: Sequence[str] = ()  # its names
    categories: Path | None = None


def analyze_file(
    finder: Finder,
    job: Job,
    tally: Tally,
    show: Callable[[Summary], None] | None = None,
) -> Summary:
    """What `show` prints is one of the outputs: if it fails, the files are not written."""
    inputs, listed, themes = [job.source], dict[str, str](), job.themes
    categories = categories_of(job.categories, themes)
    inputs += filter(None, [job.categories])
    if themes and themes.is_file() and not is_among(themes, inputs):
        listed, job = read_themes(themes), replace(job, themes=None)
        inputs.append(themes)
    hints = Hints(listed, job.product, categories=categories)
    with Outputs(Protected(inputs, job.project_data)) as outputs:
        writers = {outputs.add(path, kind): write for path, kind, write in targets(job, tally)}
        with (
            open_reviews(job.source, job.reading, job.columns) as (rows, columns),
            analysis_of(finder, rows, columns, tally, hints) as analysis,
        ):
            for output in outputs.in_order():
                with output.writing() as file:
                    writers[output](file, analysis)
        if job.themes:
            tally.notes.append(f"the themes are in {job.themes}, which the next run will read")
        if show:
            show(analysis.summary)
    return analysis.summary


def targets(job: Job, tally: Tally) -> Iterator[tuple[Path, Kind | None, Writer]]:
    name = name_of(job.source)
    tables = [path for path in job.output if path.suffix.lower() == ".json" and not job.form]
    yield from ((path, Kind.TABLES, write_json) for path in dict.fromkeys(tables))
    for path, form in forms_of([p for p in job.output if p not in tables], job.form):
        if form == "xlsx":
            yield path, Kind.WORKBOOK, write_workbook
        else:
            yield path, Kind.PREDICTIONS, partial(write_opinions, name=name, form=form, tally=tally)
    if job.unsure:
        form, reviews = unsure.format_of(job.unsure), job.unsure_reviews
        yield job.unsure, None, partial(unsure.write_unsure, form=form, limit=reviews)
    if job.themes:
        yield job.themes, None, _write_themes
    if job.html:
        yield job.html, Kind.FINDINGS, partial(_write_page, name=name, tally=tally)


def _write_themes(file: IO[bytes], analysis: Analysis) -> None:
    file.write(themes_text(analysis.summary).encode())


def _write_page(file: IO[bytes], analysis: Analysis, name: str, tally: Tally) -> None:
    summary, model = analysis.summary, analysis.finder.name
    warned = replace(summary, notes=[*tally.warnings(), *summary.notes])
    file.write(summary_page(warned, Path(name).name, model).encode(errors="backslashreplace"))
