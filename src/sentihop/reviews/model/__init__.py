"""Small adapters over a pretrained transformer, which find the opinions of a whole review."""

from typing import Annotated

from pydantic import Field, PositiveInt

from sentihop.models.base.schedule import Steps

VARIANT = "general"  # in the config.json of every bundle of this model, adapted or not
LABELS = ["negative", "neutral", "positive"]
COMPLAINT, PRAISE = LABELS[0], LABELS[2]


class GeneralSettings(Steps):
    # `batch_size` counts word pieces.
    pretrained: Annotated[str, Field(min_length=1)]  # a name on the Hugging Face Hub, or a folder
    rank: PositiveInt  # of the adapters
    epochs: PositiveInt
    # A label weighs as its rarity to this power: 0 as it comes, and 1 balanced.
    balance: Annotated[float, Field(ge=0, le=1)]
    patterns: Annotated[int, Field(ge=0)]  # short English texts that are made up in each epoch
