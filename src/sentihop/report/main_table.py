"""The papers' main table, with our own models under it: what `make` and the README show."""

from sentihop.display.wording import count, number
from sentihop.report.findings import is_studied, published
from sentihop.report.markdown import Markdown, table_of
from sentihop.report.titles import own_variants, shared_title
from sentihop.scoring.scores import RowScores, Scores

PAPERS_HOPS = 7  # where the paper's MemNet does best on laptop


def main_table(scores: Scores) -> Markdown:
    """Test accuracy, with the paper's in brackets. A sweep adds the paper's best number of hops."""
    lines: dict[tuple[str, str], list[RowScores]] = {}
    for dataset in filter(is_studied, scores.datasets):
        swept = [row for row in scores.rows_of(dataset.name, "hops") if row.hops == PAPERS_HOPS]
        for row in scores.rows_of(dataset.name) + swept:
            lines.setdefault((row.variant, row.study), []).append(row)
    order = list(dict.fromkeys(variant for variant, _ in lines))
    keys = sorted(lines, key=lambda key: (key[0] in own_variants(), order.index(key[0])))
    return table_of(_line(lines[key]) for key in keys)


def _line(rows: list[RowScores]) -> dict[str, object]:
    first = rows[0]
    sweep = f", from the sweep of {count(first.seeds, 'seed')}" * (first.study == "hops")
    line: dict[str, object] = {"Model": shared_title(rows) + sweep}
    for row in rows:
        paper = published(row)
        line[row.dataset] = number(row.accuracy) + (f" ({number(paper)})" if paper else "")
    return line
