"""Feature+SVM, after Kiritchenko, Zhu, Cherry and Mohammad 2014."""

from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt

from sentihop.core.settings import Settings
from sentihop.models.base.family import Family, Variant, always


class SvmSettings(Settings):
    costs: Annotated[list[PositiveFloat], Field(min_length=1)]  # C; validation picks one
    window: PositiveInt  # words on each side that count as around the aspect
    parser: bool  # parse features; only ever used on English


FAMILY = Family(
    name="svm",
    settings=SvmSettings,
    variants={"svm": Variant("Feature+SVM")},
    is_from_paper=True,
    needs_parser=lambda settings: settings.parser,
    folds_vectors=always,
    uses_device=False,
)
