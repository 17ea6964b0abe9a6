"""The README's generated blocks. The report writes each to a file, and `make` copies it in."""

from statistics import fmean, median

from sentihop.display.wording import listed
from sentihop.report.findings import Reproduction, everyday_choice
from sentihop.report.main_table import main_table
from sentihop.report.markdown import escape
from sentihop.report.page import Report
from sentihop.report.titles import title
from sentihop.scoring.scores import MARGIN, RowScores

PAPERS_MODELS = {"memnet": "MemNet", "cnn": "CNN"}


def readme_blocks(report: Report) -> dict[str, str]:
    """Markdown, by the name in the block's markers. The sample's scores are never among them."""
    datasets = report.rows([dataset for dataset in report.studied() if not dataset.sample])
    if not datasets:
        return {}
    reproduction = Reproduction(report.scores)
    margins = (
        f"±{median(row.high - row.low for row in rows) / 2:.1f} points on {name}"
        for name, rows in datasets.items()
    )
    return {
        "finding": escape(f"{_verdict(reproduction)} {_best(datasets)}"),
        "results": main_table(report.scores),
        "papers": reproduction.sentence,
        "noise": f"The 95% interval of one accuracy is about {listed(margins)}.",
    }


def _verdict(reproduction: Reproduction) -> str:
    """Each paper's own model against its figures, from the greatest shortfall up."""
    gaps: dict[tuple[str, str], list[float]] = {}
    for row in reproduction.attempts:
        if model := PAPERS_MODELS.get(row.variant):
            gaps.setdefault((model, row.dataset), []).append(row.gap)
    if not (means := sorted((fmean(values), *key) for key, values in gaps.items())):
        return ""
    near = [abs(gap) <= MARGIN for gap, *_ in means]
    verdict = "reproduce only in part" if any(near) else "do not reproduce"
    distances: dict[str, list[str]] = {}
    for gap, model, dataset in means:
        distance = f"{abs(gap):.1f} points {'below' if gap < 0 else 'above'} its paper on {dataset}"
        distances.setdefault(model, []).append(distance)
    models = " ".join(f"Our {model} is {listed(parts)}." for model, parts in distances.items())
    return (
        f"The papers {'reproduce' if all(near) else verdict}. {models} Each gap is a mean over the "
        f"paper’s settings, and one of up to {MARGIN:g} points counts as reproduced."
    )


def _best(datasets: dict[str, list[RowScores]]) -> str:
    best = [row for rows in datasets.values() for row in everyday_choice(rows).useful[:1]]
    models = [f"{title(row)} on {row.dataset} ({row.accuracy:.1f}%)" for row in best]
    return (
        f"The best default model is {listed(models)}, chosen without test data." if models else ""
    )
