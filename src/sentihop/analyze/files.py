"""What `sentihop analyze FILE` does: open the reviews, and write every output or none."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from sentihop.analyze import unsure
from sentihop.analyze.analyzer import Analyzer
from sentihop.analyze.opinion_rows import write_opinions
from sentihop.analyze.page import summary_page
from sentihop.analyze.reviews import Columns, analysis_of
from sentihop.analyze.summary import Summary
from sentihop.analyze.tables import write_findings
from sentihop.analyze.theme_file import read_themes, themes_text
from sentihop.core.errors import SentihopError
from sentihop.formats.input_file import STDIN, name_of
from sentihop.formats.options import ReadOptions
from sentihop.formats.output import open_output, refuse_overwriting
from sentihop.formats.read import stream_rows
from sentihop.formats.rows import RowStream
from sentihop.predict.rows import Tally


@dataclass(frozen=True)
class Request:
    source: Path
    reading: ReadOptions = field(default_factory=ReadOptions)
    columns: Columns = field(default_factory=Columns)
    output: Path | None = None
    form: str = "csv"  # of the output: see `table.predict_file`
    html: Path | None = None
    themes: Path | None = None  # read if it is there, and else written
    unsure: Path | None = None
    unsure_reviews: int = 0

    @property
    def targets(self) -> dict[str, Path]:
        """By their options."""
        paths = {"--output": self.output, "--html": self.html}
        paths |= {"--themes": self.themes, "--unsure": self.unsure}
        return {option: path for option, path in paths.items() if path}


def analyze_file(analyzer: Analyzer, request: Request, tally: Tally) -> Summary:
    targets, name = request.targets, name_of(request.source)
    for option, target in targets.items():
        refuse_overwriting(request.source, target, option)
    listed = read_themes(targets.pop("--themes")) if _is_there(request.themes) else None
    if _is_there(request.unsure):
        raise SentihopError(
            f"{request.unsure} is there already, and may hold corrections. "
            "Name another file with --unsure, or delete it."
        )
    unsure_form = unsure.format_of(request.unsure) if request.unsure else ""
    with ExitStack() as stack:
        # Opened first, so that a slip in a name costs no time. They take their names at the end.
        files = {option: stack.enter_context(open_output(path)) for option, path in targets.items()}
        expected = _count(request)
        rows = stack.enter_context(_reviews(request))
        analysis = stack.enter_context(
            analysis_of(analyzer, rows, request.columns, tally, listed, expected)
        )
        summary = analysis.summary
        if (file := files.get("--output")) and request.form == "xlsx":
            write_findings(file, analysis)
        elif file:
            write_opinions(file, analysis, name, request.form, tally)
        if file := files.get("--unsure"):
            unsure.write_unsure(file, unsure_form, analysis, request.unsure_reviews)
        if file := files.get("--themes"):
            file.write(themes_text(summary).encode())
            tally.notes.append(f"the themes are in {request.themes}, which the next run will read")
        if file := files.get("--html"):
            config = analyzer.scorer.config
            model = config.variant if analysis.finds_words else f"{config.dataset}/{config.variant}"
            warned = replace(summary, notes=[*tally.warnings(), *summary.notes])
            page = summary_page(warned, Path(name).name, model)
            file.write(page.encode(errors="backslashreplace"))
    return summary


def _is_there(path: Path | None) -> bool:
    return path is not None and path.is_file()


def _count(request: Request) -> int | None:
    """A first pass, which also meets a fault of the file early. A pipe can be read only once."""
    if request.source == STDIN or not request.source.is_file():
        return None
    with _reviews(request) as rows:
        request.columns.found_in(rows)
        return sum(1 for _ in rows)


@contextmanager
def _reviews(request: Request) -> Iterator[RowStream]:
    # Columns such as `target` or `sentiment` mean nothing here, and are kept like any other.
    ignored = dict.fromkeys(("aspect", "label", "start", "end"), "")
    with stream_rows(request.source, request.reading.model_copy(update=ignored)) as rows:
        yield _without_aspects(rows) if rows.has_aspects else rows


def _without_aspects(rows: RowStream) -> RowStream:
    """Formats such as SemEval's have a row for each marked aspect. Keep one for each text."""
    columns = [name for name in rows.columns if name in ("id", rows.roles["text"])]
    kept = (row._replace(cells={name: row.cells.get(name) for name in columns}) for row in rows)
    distinct = (next(same) for _, same in groupby(kept, lambda row: row.cells))
    return replace(rows, columns=columns, roles={"text": rows.roles["text"]}, rows=distinct)
