"""The pipeline's work on each dataset. The stage `validate` works it out from the parameters.

The plans are separate files, so that switching a variant on or off reruns the data stages only if
it alone reads parses or extra data.
"""

from pydantic import Field

from sentihop.core import paths
from sentihop.core.files import read_json
from sentihop.core.settings import Settings


class DataPlan(Settings):
    has_aspects: bool
    is_active: bool = False  # models are trained on it
    is_read: bool  # it is active, or gives extra data. If only a study names it, it is neither.
    extra_data: list[str] = Field(default_factory=list)
    needs_parser: bool = False
    folds: int | None = None


class ResultsPlan(Settings):
    """The results of an active dataset. A glob would also find those of stages that are gone."""

    has_aspects: bool
    variants: list[str]
    studies: list[str]
    judge: str | None  # the variant whose bundle holds the extractor


def data_plan() -> dict[str, DataPlan]:
    return {name: DataPlan(**plan) for name, plan in read_json(paths.DATA_PLAN).items()}


def datasets_read() -> list[str]:
    return [name for name, plan in data_plan().items() if plan.is_read]


def results_plan() -> dict[str, ResultsPlan]:
    return {name: ResultsPlan(**plan) for name, plan in read_json(paths.RESULTS_PLAN).items()}
