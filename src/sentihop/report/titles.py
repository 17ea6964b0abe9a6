"""What the pages and figures call models and claims."""

import re
from collections.abc import Iterable
from functools import cache

from sentihop.display.wording import number
from sentihop.models.base.family import Family, Variant, families
from sentihop.scoring.measures import MEASURES
from sentihop.scoring.scores import MARGIN, RowScores

STALE = " (stale)"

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
    row = rows[0]
    if row.study == "cnn_grid":
        return f"batch {row.batch_size}, dropout {row.dropout:g}"
    sources = dict.fromkeys(", ".join(each.extra_data) or "nothing" for each in rows)
    extra = f" + {' / '.join(sources)}" if any(each.extra_data for each in rows) else ""
    extra = re.sub(r"(@[0-9a-f]{7})[0-9a-f]{33}\b", r"\1", extra)  # a commit, as git shortens it
    stale = STALE * any(each.stale for each in rows)
    return (name or variant_title(row.variant, row.hops)) + extra + stale


def by_variant(rows: Iterable[RowScores]) -> dict[str, list[RowScores]]:
    """Each variant's rows, under the title that they share."""
    grouped: dict[str, list[RowScores]] = {}
    for row in rows:
        grouped.setdefault(row.variant, []).append(row)
    return {shared_title(own): own for own in grouped.values()}
