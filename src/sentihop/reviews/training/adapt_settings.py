"""The blocks `adapt` and `curve` of optional/params.yaml."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from sentihop.core.settings import Settings
from sentihop.models.base.schedule import Steps

Label = Literal["negative", "neutral", "positive"]


class AdaptTraining(Steps):
    """What differs from the settings of the model that is adapted."""

    epochs: PositiveInt
    balance: Annotated[float, Field(ge=0, le=1)]


class AdaptSettings(Settings):
    datasets: list[str]
    start: Annotated[str, Field(min_length=1)]  # a bundle's folder
    labels: dict[str, dict[str | int, Label | None]]  # a label map for each dataset that needs one
    training: AdaptTraining


class Curve(Settings):
    """One model's. Reviews are drawn from `split` of all the corpora together."""

    corpora: Annotated[list[str], Field(min_length=1)]
    split: Literal["train", "validation"]
    sizes: list[PositiveInt | Literal["all"]]
    seeds: PositiveInt
