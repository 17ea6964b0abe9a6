"""The settings of the encoder."""

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt

from sentihop.models.base.schedule import Probability
from sentihop.settings import Settings


class FamilySettings(Settings):
    # NAME or NAME@REVISION on the Hugging Face Hub, or a folder.
    pretrained: Annotated[str, Field(min_length=1)]
    frozen: Probability  # the share of layers, from the lowest, that need no backward pass
    joined: Annotated[float, Field(ge=0, le=1)]  # the share of sentences that are read in pairs
    batch_size: PositiveInt
    learning_rate: PositiveFloat  # at its peak
    # These three mean what they do in `Schedule`.
    epochs: PositiveInt
    patience: PositiveInt | None
    pick: Literal["accuracy", "loss"]
