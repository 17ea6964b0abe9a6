"""Small adapters over a pretrained transformer, which find the opinions of a whole review."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, PositiveInt

from sentihop.models.base.family import Family, Variant, never
from sentihop.models.base.schedule import Steps

LABELS = ["negative", "neutral", "positive"]
COMPLAINT = LABELS[0]


class GeneralSettings(Steps):
    # `batch_size` counts word pieces.
    pretrained: Annotated[str, Field(min_length=1)]  # as the encoder's
    rank: PositiveInt  # of the adapters
    epochs: PositiveInt
    # A label weighs as its rarity to this power: 0 as it comes, and 1 balanced.
    balance: Annotated[float, Field(ge=0, le=1)]
    patterns: Annotated[int, Field(ge=0)]  # short English texts that are made up in each epoch


@dataclass(frozen=True)
class OpinionFamily(Family):
    """It learns from opinions in place of examples, and finds them with a `Reader`."""


FAMILY = OpinionFamily(
    name="general",
    settings=GeneralSettings,
    variants={"general": Variant("General")},
    tasks=(),  # it is trained on no dataset of the comparison
    about="*General* is a small transformer that has learned opinions in many domains.",
    is_large=True,
    needs_vectors=never,
)
