"""The light extractor: it finds aspects without a transformer, and judges none."""

from pydantic import PositiveFloat, PositiveInt

from sentihop.core.settings import Settings
from sentihop.models.base.family import Family, Variant
from sentihop.models.base.schedule import Probability


class ExtractorSettings(Settings):
    hidden_size: PositiveInt
    dropout: Probability  # of the word vectors
    batch_size: PositiveInt  # sentences
    learning_rate: PositiveFloat  # at its peak
    epochs: PositiveInt


FAMILY = Family(
    name="extractor",
    settings=ExtractorSettings,
    variants={"extractor": Variant("Light extractor")},
    tasks=("extraction",),
    finds_aspects=True,
)
