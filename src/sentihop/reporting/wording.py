"""What the pages and figures call models, claims and numbers."""

import re
from collections.abc import Iterable

from sentihop.scoring.scores import MARGIN, Row

VARIANTS = {
    "majority": "Majority",
    "svm": "Feature+SVM",
    "lstm": "LSTM",
    "tdlstm": "TDLSTM",
    "tdlstm_att": "TDLSTM+ATT",
    "context_avg": "ContextAVG",
    "memnet": "MemNet",
    "memnet_loc1": "MemNet, location 1",
    "memnet_loc2": "MemNet, location 2",
    "memnet_loc3": "MemNet, location 3",
    "memnet_loc4": "MemNet, location 4",
    "memnet_loc4_linear": "MemNet, location 4, no sigmoid",
    "cnn": "CNN",
    "cnn_glove": "CNN with GloVe",
    "compact": "Compact",
    "encoder": "Encoder",
    "extractor": "Light extractor",
}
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


def variant_title(variant: str, hops: int | None = None) -> str:
    """`MemNet (3), location 2`: hops stand in brackets, as in the paper."""
    model, comma, rest = VARIANTS.get(variant, variant).partition(",")
    return f"{model} ({hops}){comma}{rest}" if hops else f"{model}{comma}{rest}"


def title(row: Row, name: str | None = None) -> str:
    """`Compact + restaurant, mams`: a row is never shown without its extra data, or its age."""
    return shared_title([row], name)


def shared_title(rows: list[Row], name: str | None = None) -> str:
    """Of one model's rows on several datasets, whose extra data then stand in the same order."""
    row = rows[0]
    if row.study == "cnn_grid":
        return f"batch {row.batch_size}, dropout {row.dropout:g}"
    sources = dict.fromkeys(", ".join(each.extra_data) or "nothing" for each in rows)
    extra = f" + {' / '.join(sources)}" if any(each.extra_data for each in rows) else ""
    extra = re.sub(r"(@[0-9a-f]{7})[0-9a-f]{33}\b", r"\1", extra)  # a commit, as git shortens it
    stale = STALE * any(each.stale for each in rows)
    return (name or variant_title(row.variant, row.hops)) + extra + stale


def by_variant(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """Each variant's rows, under the title that they share."""
    grouped: dict[str, list[Row]] = {}
    for row in rows:
        grouped.setdefault(row.variant, []).append(row)
    return {shared_title(own): own for own in grouped.values()}


def number(value: float | None, digits: int = 2) -> str:
    return "" if value is None else f"{value:.{digits}f}"


def signed(value: float | None, digits: int = 1) -> str:
    if value is None:
        return ""
    return f"{value:+.{digits}f}".replace("-", "−") if round(value, digits) else number(0, digits)


def extent(values: Iterable[float]) -> str:
    """`−7.2 to −4.3`, or one number where both ends read the same."""
    ordered = sorted(values)
    return " to ".join(dict.fromkeys([signed(ordered[0]), signed(ordered[-1])]))


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
