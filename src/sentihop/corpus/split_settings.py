"""How a dataset is split. Apart from `split.py`, so that checking parameters needs no pandas."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from sentihop.core.settings import Settings

Share = Annotated[float, Field(gt=0, lt=1)]


class SplitSettings(Settings):
    validation: Share
    test: Share
    seed: Annotated[int, Field(ge=0)]

    @model_validator(mode="after")
    def _leaves_training_data(self) -> Self:
        if self.validation + self.test >= 1:
            raise ValueError("The two shares should add up to less than 1")
        return self
