"""The findings as tables: the workbook's sheets, the JSON file and the data frames."""

from collections.abc import Iterator
from typing import IO

from sentihop.formats.cells import as_json
from sentihop.predict.table import clear_of
from sentihop.reviews.findings.analysis import Analysis
from sentihop.reviews.findings.summary import Summary, share
from sentihop.reviews.outputs import differences, group_tables, requests
from sentihop.reviews.outputs.figures import (
    DIGITS,
    SHOWN_PHRASES,
    Rows,
    Table,
    count_columns,
    counted,
    ends,
    rounded,
    sentence_of,
)
from sentihop.reviews.outputs.headlines import headlines
from sentihop.reviews.outputs.rows import part_column
from sentihop.reviews.outputs.terminal import problems_of

LONGEST_KEPT = 1000  # characters of a cell that every opinion of its review repeats
COMPARING = ("changes", "by_group", "gaps", "questions")  # tables that are empty without `--by`
WIDTHS = {"aspect": 22, "opinion": 32, "group": 24, "other_group": 24}
WIDTHS |= dict.fromkeys(("theme", "problem", "request", "where"), 30)
WIDTHS |= dict.fromkeys(("sentence", "phrases", "example", "problems", "answer"), 80)


def tables_of(analysis: Analysis) -> dict[str, Table]:
    summary, asked = analysis.summary, analysis.columns
    theirs = list(dict.fromkeys([*asked.by, *asked.keep]))
    themes = ["theme", "rank", "reviews", *count_columns(summary), *ends("stars_lost"), "trend"]
    themes += ["phrases", "example", "problems", "is_new"]
    problems = ["theme", "problem", "complaints", *ends("complaint_share"), "phrases", "example"]
    opinions = ["line", "theme", "label", "probability", "aspect", "opinion", "sentence"]
    opinions += ["start", "end", "opinion_start", "opinion_end", *part_column(analysis)]
    opinions += clear_of(opinions, theirs)
    changes = ["theme", "column", "where", "direction", "complaints", "reviews", "share"]
    changes += ["share_elsewhere", "p_value", "left_out", "doubt"]
    return {
        "themes": (clear_of([], themes), _themes(summary)),
        "groups": group_tables.groups(summary),
        "opinions": (
            opinions + clear_of(opinions, ["problem", "is_request", "request"]),
            _opinions(analysis, theirs),
        ),
        "changes": (changes, _changes(summary)),
        "problems": (problems, _problems(summary)),
        "requests": requests.table(summary),
        "by_group": group_tables.by_group(summary),
        "gaps": group_tables.gaps(summary),
        "questions": group_tables.questions(summary),
    }


def write_workbook(file: IO[bytes], analysis: Analysis) -> None:
    from sentihop.formats.writing import workbook_writer  # slow to import

    sheets = (
        workbook_writer.Sheet(name, table[0], ([row] for row in _records(table)), WIDTHS)
        for name, table in tables_of(analysis).items()
        if analysis.columns.by or name not in COMPARING
    )
    workbook_writer.write_workbook(file, sheets)


def write_json(file: IO[bytes], analysis: Analysis) -> None:
    """One object, with a list for each table. It is written a row at a time."""

    def write(text: str) -> None:
        file.write(text.encode(errors="backslashreplace"))

    summary = analysis.summary
    sentences = [sentence.striptags() for sentence in headlines(summary)]
    opening = {"reviews": summary.reviews, "product": summary.product, "headlines": sentences}
    write(as_json(opening | {"notes": summary.notes}).removesuffix("}"))
    for name, table in tables_of(analysis).items():
        write(f',\n"{name}": [')
        for number, record in enumerate(_records(table)):
            write(f"{',' if number else ''}\n{as_json(record)}")
        write("]")
    write("}\n")


def _records(table: Table) -> Iterator[dict[str, object]]:
    header, rows = table
    return (dict(zip(header, row, strict=True)) for row in rows)


def _themes(summary: Summary) -> Rows:
    first, reviews = next(iter(summary.titles)), summary.reviews
    for rank, theme in enumerate(summary.all_themes, 1):
        quotes = [problem.quote for problem in theme.main_problems[:1] if problem.quote]
        quotes += theme.quotes
        yield [
            theme.name,
            rank if rank <= len(summary.themes) else None,
            theme.reviews,
            *counted(summary, theme.counts, reviews),
            *([round(figure, 2) for figure in theme.cost] if theme.cost else [None] * 3),
            theme.trends.get(first),
            ", ".join(theme.phrases[:SHOWN_PHRASES]),
            sentence_of(min(quotes, key=lambda quote: quote.label != first, default=None)),
            problems_of(theme) or None,
            theme.is_new,
        ]


def _problems(summary: Summary) -> Rows:
    reviews = summary.reviews
    for theme in summary.all_themes:
        for problem in theme.problems:
            yield [
                theme.name,
                problem.name,
                problem.reviews,
                *rounded(share(problem.reviews, reviews)),
                ", ".join(problem.phrases[:SHOWN_PHRASES]),
                sentence_of(problem.quote),
            ]


def _opinions(analysis: Analysis, theirs: list[str]) -> Rows:
    has_parts = bool(part_column(analysis))
    for review in analysis.store.reviews():
        cells = [review.row.cells.get(column) for column in theirs]
        cells = [cell[:LONGEST_KEPT] if isinstance(cell, str) else cell for cell in cells]
        for mention in review.mentions:
            found, words = mention.prediction, mention.words
            place = analysis.place_of(mention)
            yield [
                review.row.line,
                place.theme,
                found.label,
                round(mention.probability, DIGITS),
                found.aspect,
                words and found.text[slice(*words)],
                found.text[slice(*mention.excerpt)],
                found.start,
                found.end,
                *(words or (None, None)),
                *[mention.part.column] * has_parts,
                *cells,
                place.problem,
                mention.is_request,
                place.request,
            ]


def _changes(summary: Summary) -> Rows:
    for change in summary.changes:
        yield [
            change.theme,
            summary.groupings[change.grouping].column,
            differences.where(summary, change),
            "higher" if change.is_higher else "lower",
            change.part,
            change.whole,
            round(change.part / change.whole, DIGITS),
            round(change.other_part / change.other_whole, DIGITS),
            float(f"{change.p_value:.2g}"),
            ", ".join(differences.left_out(summary, change)) or None,
            differences.doubt(summary, change),
        ]
