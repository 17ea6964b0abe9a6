"""The block `adapt` of optional/params.yaml, and what a dataset's labels mean."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from sentihop.core.errors import SentihopError
from sentihop.core.parameters import read_params
from sentihop.core.records import CONFLICT
from sentihop.core.settings import Settings
from sentihop.models.base.schedule import Steps
from sentihop.reviews.model import LABELS
from sentihop.reviews.training.paths import PARAMS
from sentihop.scoring.label_map import LabelMap, labels_by_spelling

Label = Literal["negative", "neutral", "positive"]


class AdaptTraining(Steps):
    """What differs from the settings of the model that is adapted."""

    epochs: PositiveInt
    balance: Annotated[float, Field(ge=0, le=1)]


class AdaptSettings(Settings):
    datasets: list[str]
    start: Annotated[str, Field(min_length=1)]  # a shipped model's name, or a bundle's folder
    labels: dict[str, dict[str | int, Label | None]]  # a label map for each dataset that needs one
    training: AdaptTraining


def read_adapt_settings(root: Path = Path()) -> AdaptSettings:
    if not ((root / PARAMS).is_file() and "adapt" in (params := read_params(root / PARAMS))):
        raise SentihopError(f"{root / PARAMS} has no block `adapt`. Run `sentihop upgrade` first.")
    return AdaptSettings.parse(params["adapt"], PARAMS, "adapt")


def meanings(labels: Iterable[str], label_map: LabelMap, owner: str, how: str) -> dict[str, str]:
    """`general`'s label for each of these. One that is mapped to none counts as a conflict.

    An error calls the labels `owner`'s, and ends with `how` a map is given.
    """
    known: LabelMap = {CONFLICT: None, **labels_by_spelling(LABELS, label_map)}
    given = sorted(set(labels))
    if unknown := ", ".join(repr(label) for label in given if label not in known):
        raise SentihopError(
            f"{owner} has labels that `general` does not know: {unknown:.200}. Say whether each is "
            f"negative, neutral or positive, {how}."
        )
    return {label: known[label] or CONFLICT for label in given}
