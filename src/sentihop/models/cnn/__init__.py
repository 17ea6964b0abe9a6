"""The sentence CNN of Abdulnabi and Altun 2016."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from sentihop.core.settings import Settings
from sentihop.models.base.family import Family, Variant
from sentihop.models.base.schedule import Probability, Schedule


class LearnedEmbeddings(Settings):
    dimension: PositiveInt
    initial_range: PositiveFloat  # they start from U(-initial_range, initial_range)


class CnnSettings(Schedule):
    learned_embeddings: LearnedEmbeddings | None  # with null, the clamped word vectors
    widths: Annotated[list[PositiveInt], Field(min_length=1)]
    filters: PositiveInt  # of each width
    convolution: Literal["narrow", "wide"]
    stride: PositiveInt
    dropout: Probability  # of dropping a unit, not of keeping it
    l2: NonNegativeFloat  # the loss gains l2 / 2 times the classifier's squared weights


FAMILY = Family(
    name="cnn",
    settings=CnnSettings,
    variants={
        "cnn": Variant("CNN"),
        "cnn_glove": Variant("CNN with GloVe", {"learned_embeddings": None}, block="cnn_glove"),
    },
    tasks=("sentence",),
    is_from_paper=True,
    needs_vectors=lambda settings: settings.learned_embeddings is None,
)
