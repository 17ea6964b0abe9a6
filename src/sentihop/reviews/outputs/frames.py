"""`sentihop.findings`: from a data frame or a list of texts to the findings as data frames."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from os import PathLike
from pathlib import Path

import pandas as pd

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.formats.cells import interpret
from sentihop.formats.columns import column_named, column_names
from sentihop.formats.rows import Record, RowStream
from sentihop.formats.tables.text_columns import text_columns
from sentihop.formats.writing.output import Outputs
from sentihop.predict.rows import Tally
from sentihop.reviews.findings.analysis import analysis_of
from sentihop.reviews.findings.differences import Period
from sentihop.reviews.findings.opinions.finder import Finder
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.findings.themes.categories_file import GivenCategories, categories_of
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.theme_file import read_themes
from sentihop.reviews.outputs.figures import Table
from sentihop.reviews.outputs.files import Job, targets
from sentihop.reviews.outputs.tables import tables_of
from sentihop.reviews.outputs.terminal import describe_summary

File = str | PathLike[str]
SOURCE = "reviews"  # what the page calls them
SAMPLE = 1000  # rows, whose cells show which columns hold text
# The columns of which some values are missing.
_TYPES = {
    "themes": {"rank": "Int64"} | {f"stars_lost{end}": "float" for end in ("", "_low", "_high")},
    "opinions": dict.fromkeys(("start", "end", "opinion_start", "opinion_end"), "Int64"),
}


@dataclass(frozen=True)
class Findings:
    """The sheets of the workbook. docs/reviews/output.md lists their columns."""

    opinions: pd.DataFrame
    themes: pd.DataFrame
    groups: pd.DataFrame
    changes: pd.DataFrame
    problems: pd.DataFrame
    requests: pd.DataFrame
    by_group: pd.DataFrame
    gaps: pd.DataFrame
    questions: pd.DataFrame
    product: list[str]  # what the reviews call it
    agreement: float | None  # the rank correlation with the ratings
    notes: list[str]  # what was left out, and why
    summary: str  # as the command prints it


def findings_of(
    finder: Finder,
    reviews: pd.DataFrame | Iterable[str],
    text: str | Sequence[str] | None = None,
    by: str | Sequence[str] = (),
    rating: str | None = None,
    keep: str | Sequence[str] = (),
    themes: File | None = None,
    title: str | None = None,
    pros: str | Sequence[str] = (),
    cons: str | Sequence[str] = (),
    period: Period | None = None,
    product: str | Sequence[str] = (),
    categories: GivenCategories | None = None,
    top: int = 10,
    html: File | None = None,
    unsure: File | None = None,
    unsure_reviews: int = 150,
) -> Findings:
    frame, tally = _frame(reviews), Tally()
    by, keep, product, pros, cons = (
        [names] if isinstance(names, str) else names or ()
        for names in (by, keep, product, pros, cons)
    )
    saved, page, corrections = (None if p is None else Path(p) for p in (themes, html, unsure))
    closed_list = categories_of(categories, saved)
    listed = read_themes(saved) if saved and saved.is_file() else None
    hints = Hints(listed or {}, product, categories=closed_list)
    job = Job(
        Path(SOURCE),
        html=page,
        themes=saved if listed is None else None,
        unsure=corrections,
        unsure_reviews=unsure_reviews,
    )
    # A file that appears meanwhile is kept, and a note says where ours went.
    with Outputs(faults=tally.notes) as outputs:
        writers = {outputs.add(path, kind): write for path, kind, write in targets(job, tally)}
        asked = Columns(by, rating, keep, title, period=period, pros=pros, cons=cons)
        rows, columns = _rows(frame, text, asked)
        with analysis_of(finder, rows, columns, tally, hints) as analysis:
            tables = {name: _as_frame(name, table) for name, table in tables_of(analysis).items()}
            for output, write in writers.items():
                with output.writing() as file:
                    write(file, analysis)
    opinions, agreement = tables["opinions"], analysis.summary.agreement
    places = opinions.pop("line").to_numpy(int)
    opinions.insert(0, "review", frame.index.to_flat_index()[places], allow_duplicates=True)
    notes = [*tally.remarks(), *analysis.summary.notes]
    correlation, product = agreement and agreement.correlation, analysis.summary.product
    summary = describe_summary(analysis.summary, top)
    return Findings(**tables, product=product, agreement=correlation, notes=notes, summary=summary)


def _as_frame(name: str, table: Table) -> pd.DataFrame:
    header, rows = table
    types = {column: kind for column, kind in _TYPES.get(name, {}).items() if column in header}
    return pd.DataFrame(list(rows), columns=header).astype(types)


def _frame(reviews: pd.DataFrame | Iterable[str]) -> pd.DataFrame:
    if isinstance(reviews, str | bytes | dict | PathLike):
        raise TypeError("Give a DataFrame or a list of texts. Read a file with pandas first.")
    if isinstance(reviews, pd.Series):
        return reviews.to_frame("text")
    if isinstance(reviews, pd.DataFrame):
        return reviews
    return pd.DataFrame({"text": list(reviews)}, dtype=object)


def _rows(
    frame: pd.DataFrame, text: str | Sequence[str] | None, columns: Columns
) -> tuple[RowStream, Columns]:
    """A row's line is its position, from 0."""
    names = column_names(list(frame.columns))
    named = [text] if isinstance(text, str | int) else () if text is None else text
    texts = [column_named(str(name), names, "text") for name in named]
    for keyword, given in (("pros", columns.pros), ("cons", columns.cons)):
        texts += [column_named(name, names, keyword) for name in given]
    if not texts:
        sample = list(_cells(frame.head(SAMPLE), names))
        texts = names if len(names) == 1 else text_columns(columns.spare(names), sample)
    if not texts:
        raise SentihopError(f"None of {names} seems to hold the texts. Name one with text=.")
    roles, records = {"text": texts[0]}, starmap(Record, enumerate(_cells(frame, names)))
    rows = RowStream("frame", names, roles, interpret(records, roles, ReadOptions()), unit="row")
    return rows, columns._replace(texts=texts[1:])


def _cells(frame: pd.DataFrame, names: list[str]) -> Iterator[dict[str, object]]:
    filled = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    return (dict(zip(names, row, strict=True)) for row in filled)
