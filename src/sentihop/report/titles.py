"""What the pages and figures call models and claims."""

import re
from collections.abc import Iterable
from functools import cache

from sentihop.display.wording import count, listed, number
from sentihop.models.base.family import Family, Variant, families
from sentihop.scoring.measures import MEASURES
from sentihop.scoring.scores import MARGIN, RowScores

STALE = " (stale)"
EXTRA = "*"  # in figures, after a model that learned from more than its dataset

CLAIMS = {
    "hops_help": "More hops help",
    "beats_lstms": "MemNet beats the LSTMs",
    "matches_svm": f"MemNet matches the SVM, within {MARGIN:g} points",
    "beats_average": "MemNet beats ContextAVG",
    "tdlstm_beats_lstm": "TDLSTM beats LSTM",
    "location_helps": "Location helps",
    "sigmoid_helps": "Location model 4 needs its sigmoid",
    "batch_size_matters": "Batch size matters",
    "dropout_matters": "Dropout matters",
    "pretraining_helps": "Pretrained vectors help (the paper’s future work)",
}


@cache
def variants() -> dict[str, tuple[Family, Variant]]:
    """Every one that can have a row, those of an ablation too."""
    return {
        name: (family, variant)
        for family in families()
        for name, variant in {**family.variants, **family.ablations}.items()
    }


def own_variants() -> set[str]:
    """Those that are from neither paper."""
    return {name for name, (family, _) in variants().items() if not family.is_from_paper}


def cells(row: RowScores, *measures: str) -> dict[str, str]:
    """A row's means, under the titles of their measures."""
    return {MEASURES[m].title: number(row.mean(m), MEASURES[m].digits) for m in measures}


def cv_cells(row: RowScores) -> dict[str, str]:
    """Its accuracy in cross-validation, with the 95% interval; an empty cell without folds."""
    interval = "" if row.cv_low is None else f" ({row.cv_low:.1f}–{row.cv_high:.1f})"
    return {name: mean + interval for name, mean in cells(row, "cv_accuracy").items()}


def validation_cells(row: RowScores) -> dict[str, str]:
    """All that a row may be chosen by."""
    return cv_cells(row) | cells(row, "validation_accuracy")


def variant_title(variant: str, hops: int | None = None) -> str:
    """`MemNet (3), location 2`: hops stand in brackets, as in the paper."""
    declared = variants().get(variant)
    model, comma, rest = (declared[1].title if declared else variant).partition(",")
    return f"{model} ({hops}){comma}{rest}" if hops else f"{model}{comma}{rest}"


def title(row: RowScores, name: str | None = None) -> str:
    """`Compact + restaurant, mams`: a row is never shown without its extra data, or its age."""
    return shared_title([row], name)


def shared_title(rows: list[RowScores], name: str | None = None) -> str:
    """Of one model's rows on several datasets, whose extra data then stand in the same order."""
    sources = dict.fromkeys(", ".join(_sources(each)) or "nothing" for each in rows)
    return _titled(rows, name, f" + {' / '.join(sources)}")


def short_title(rows: list[RowScores], name: str | None = None) -> str:
    """`Compact*`, for a figure that has `extra_data_notes` under it."""
    return _titled(rows, name, EXTRA)


def extra_data_notes(rows: Iterable[RowScores], by_name: bool = False) -> list[str]:
    """What each star of `short_title` stands for."""
    notes = []
    for own in by_variant(rows).values():
        if any(row.extra_data for row in own):
            sources = {row.dataset: listed(_sources(row) or ["nothing else"]) for row in own}
            each = ", or ".join(f"{source} (on {dataset})" for dataset, source in sources.items())
            learned = each if len({*sources.values()}) > 1 else sources[own[0].dataset]
            model = own[0].name if by_name else variant_title(own[0].variant, own[0].hops)
            notes.append(f"{EXTRA} {model} also learned from {learned}.")
    return notes


def by_variant(rows: Iterable[RowScores]) -> dict[str, list[RowScores]]:
    """Each variant's rows, under the title that they share."""
    grouped: dict[str, list[RowScores]] = {}
    for row in rows:
        grouped.setdefault(row.variant, []).append(row)
    return {shared_title(own): own for own in grouped.values()}


def _titled(rows: list[RowScores], name: str | None, extra: str) -> str:
    row = rows[0]
    failed = failures(rows)
    if row.study == "cnn_grid":
        return f"batch {row.batch_size}, dropout {row.dropout:g}{failed}"
    marks = extra * any(each.extra_data for each in rows) + STALE * any(each.stale for each in rows)
    return (name or variant_title(row.variant, row.hops)) + marks + failed


def failures(rows: list[RowScores]) -> str:
    failed, runs = sum(row.failed_runs for row in rows), sum(row.seeds for row in rows)
    return f" ({failed} of {count(runs, 'run')} learned nothing)" if failed else ""


def _sources(row: RowScores) -> list[str]:
    """A commit is shortened as git shortens it."""
    return [re.sub(r"(@[0-9a-f]{7})[0-9a-f]{33}\b", r"\1", source) for source in row.extra_data]
