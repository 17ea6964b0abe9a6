"""The settings of the three LSTMs."""

from typing import Literal

from pydantic import PositiveInt

from sentihop.models.base.schedule import Probability, Schedule


class FamilySettings(Schedule):
    architecture: Literal["lstm", "tdlstm", "tdlstm_att"]
    hidden_size: PositiveInt
    dropout: Probability  # of the word vectors' dimensions
