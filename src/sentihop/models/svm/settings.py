"""The settings of Feature+SVM."""

from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt

from sentihop.settings import Settings


class FamilySettings(Settings):
    costs: Annotated[list[PositiveFloat], Field(min_length=1)]  # C; validation picks one
    window: PositiveInt  # words on each side that count as around the aspect
    parser: bool  # parse features; only ever used on English
