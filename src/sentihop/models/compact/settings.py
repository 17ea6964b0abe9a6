"""The settings of `compact`."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from sentihop.models.base.schedule import Probability
from sentihop.settings import Settings

Share = Annotated[float, Field(ge=0, le=1)]


class FamilySettings(Settings):
    svm_share: Share  # of the vote: 0 is the network alone, and 1 the SVM alone
    svm_cost: PositiveFloat
    cues: bool  # whether the network is told word scores, negation and clauses
    joined: Share  # of the dataset's examples that get another sentence beside them
    extra_examples: NonNegativeInt  # drawn from the extra data in each epoch
    hidden_size: PositiveInt
    dropout: Probability  # of the word vectors' dimensions
    batch_size: PositiveInt
    learning_rate: PositiveFloat  # at its peak
    # These three mean what they do in `Schedule`.
    epochs: PositiveInt
    patience: PositiveInt | None
    pick: Literal["accuracy", "loss"]


# The parts that the ablation takes away, each with the change that does it.
WITHOUT: dict[str, dict[str, object]] = {
    "svm": {"svm_share": 0.0},
    "network": {"svm_share": 1.0},
    "extra_data": {"extra_examples": 0},
    "joined": {"joined": 0.0},
    "cues": {"cues": False},
}
