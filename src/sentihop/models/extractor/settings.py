"""The settings of the light extractor."""

from pydantic import PositiveFloat, PositiveInt

from sentihop.models.base.schedule import Probability
from sentihop.settings import Settings


class FamilySettings(Settings):
    hidden_size: PositiveInt
    dropout: Probability  # of the word vectors
    batch_size: PositiveInt  # sentences
    learning_rate: PositiveFloat  # at its peak
    epochs: PositiveInt
