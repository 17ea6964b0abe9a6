"""The tables of the project's own models: their gains, their parts, and the finding of aspects."""

from sentihop.reporting.markdown import Markdown, table_of
from sentihop.reporting.wording import STALE, number, signed, title, variant_title
from sentihop.scoring import papers
from sentihop.scoring.scores import OWN_MODELS, Comparison, Row, Scores

PARTS = {
    "compact": "Whole",
    "compact_without_svm": "Without the SVM",
    "compact_without_network": "Without the network",
    "compact_without_extra_data": "Without extra data",
    "compact_without_joined": "Without joined sentences",
    "compact_without_cues": "Without word scores, negation and clauses",
}


def gains(scores: Scores, datasets: list[str]) -> Markdown | None:
    """On each dataset: the papers' model that did best on validation, and then ours."""
    lines = []
    for dataset in datasets:
        ours = [row for row in scores.rows_of(dataset) if row.variant in OWN_MODELS]
        found = next((gain for gain in scores.gains if gain.dataset == dataset), None)
        against = {comparison.new: comparison for comparison in found.comparisons} if found else {}
        for row in ([scores.row(dataset, found.baseline)] if found else []) + ours:
            best = papers.best_accuracy(dataset) if row in ours else None
            lines.append(
                {"Dataset": dataset, "Model": title(row), **_scores(row)}
                | {"Gain": _difference(against.get(row.name))}
                | {"Over the paper’s best": signed(best and row.accuracy - best)}
            )
    return table_of(lines, texts=2) if lines else None


def ablation(scores: Scores) -> Markdown:
    against = {(r.dataset, c.old): c for r in scores.rankings for c in r.comparisons}
    return table_of(
        (
            {
                "Dataset": row.dataset,
                "Compact": PARTS.get(row.variant, row.variant) + STALE * row.stale,
                "Extra data": ", ".join(row.extra_data),
                **_scores(row),
                "The part earns": _difference(against.get((row.dataset, row.name))),
            }
            for row in scores.rows
        ),
        texts=2 + any(row.extra_data for row in scores.rows),
    )


def extraction(scores: Scores, datasets: list[str]) -> Markdown | None:
    lines = [
        {
            "Dataset": dataset,
            "Found by": variant_title(row.extractor) + STALE * row.stale,
            "Judged by": title(scores.row(dataset, row.variant)) if row.variant else "",
            "Seeds": row.seeds,
            "Validation": number(row.validation_span_f1, 1),
            "Precision": number(row.precision, 1),
            "Recall": number(row.recall, 1),
            "Span F1": number(row.span_f1),
            "SD of seeds": number(row.seed_deviation, 1),
            "Span and label F1": number(row.pair_f1),
        }
        for dataset in datasets
        for row in scores.extraction
        if row.dataset == dataset
    ]
    return table_of(lines, texts=3) if lines else None


def _scores(row: Row) -> dict[str, object]:
    return {
        "Seeds": row.seeds,
        "Validation": number(row.validation_accuracy),
        "Accuracy": number(row.accuracy),
        "Macro-F1": number(row.macro_f1),
        "ARS": number(row.ars, 1),
    }


def _difference(gap: Comparison | None) -> str:
    if gap is None:
        return ""
    return f"{signed(gap.difference)} ({signed(gap.low)} to {signed(gap.high)}), {gap.verdict}"
