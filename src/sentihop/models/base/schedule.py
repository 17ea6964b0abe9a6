"""The settings of any model that is trained in epochs."""

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt

from sentihop.settings import Settings

Probability = Annotated[float, Field(ge=0, lt=1)]
AVERAGE_EVERY = 4  # steps; neighbours are too alike to be worth adding up


class Schedule(Settings):
    batch_size: PositiveInt
    learning_rate: PositiveFloat
    epochs: PositiveInt  # at most
    # Stop after this many epochs without a better one on validation, and keep the best.
    # With null, train all epochs and keep the last.
    patience: PositiveInt | None
    # What makes an epoch better. The loss is steadier, unless the model grows overconfident.
    pick: Literal["accuracy", "loss"]
    # At a constant rate, the last step's weights are a noisy draw. Their mean is steadier.
    average: bool

    def averaged_steps(self, steps: int) -> range:
        """The steps of an epoch whose weights, averaged, are the epoch's model."""
        return range(steps - 1, -1, -AVERAGE_EVERY if self.average else -steps)
