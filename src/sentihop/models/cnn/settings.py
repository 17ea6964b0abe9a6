"""The settings of the sentence CNN."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from sentihop.models.base.schedule import Probability, Schedule
from sentihop.settings import Settings


class LearnedEmbeddings(Settings):
    dimension: PositiveInt
    initial_range: PositiveFloat  # they start from U(-initial_range, initial_range)


class FamilySettings(Schedule):
    learned_embeddings: LearnedEmbeddings | None  # with null, the clamped word vectors
    widths: Annotated[list[PositiveInt], Field(min_length=1)]
    filters: PositiveInt  # of each width
    convolution: Literal["narrow", "wide"]
    stride: PositiveInt
    dropout: Probability  # of dropping a unit, not of keeping it
    l2: NonNegativeFloat  # the loss gains l2 / 2 times the classifier's squared weights
