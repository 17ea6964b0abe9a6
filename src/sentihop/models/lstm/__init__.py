"""The three recurrent baselines, from Tang, Qin, Feng and Liu 2015."""

from typing import Literal

from pydantic import PositiveInt

from sentihop.models.base.family import Family, Variant
from sentihop.models.base.schedule import Probability, Schedule


class LstmSettings(Schedule):
    architecture: Literal["lstm", "tdlstm", "tdlstm_att"]
    hidden_size: PositiveInt
    dropout: Probability  # of the word vectors' dimensions


FAMILY = Family(
    name="lstm",
    settings=LstmSettings,
    variants={
        "lstm": Variant("LSTM", {"architecture": "lstm"}),
        "tdlstm": Variant("TDLSTM", {"architecture": "tdlstm"}, block="tdlstm"),
        "tdlstm_att": Variant("TDLSTM+ATT", {"architecture": "tdlstm_att"}, block="tdlstm_att"),
    },
    is_from_paper=True,
)
