"""params.yaml as a whole, typed."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from sentihop.core.settings import Settings
from sentihop.corpus.options import ReadOptions, SplitSettings
from sentihop.models.base.family import Task
from sentihop.models.memnet import Hops

# A name becomes part of paths, commands and DVC's stage names.
NAME_PATTERN = "^[a-z][a-z0-9_]{0,39}$"
Name = Annotated[str, Field(pattern=NAME_PATTERN)]
TASKS: dict[Task, str] = {"aspect": "aspect_datasets", "sentence": "sentence_datasets"}
# The task of each study's datasets. A study of a dataset that is not active is skipped.
STUDIES: dict[str, Task] = dict.fromkeys(("hops", "location", "attention", "timing"), "aspect")
STUDIES["cnn_grid"] = "sentence"


class Seeds(Settings):
    headline: PositiveInt
    sweep: PositiveInt
    encoder: PositiveInt | None = None


class Study(Settings):
    datasets: list[Name]


class SingleStudy(Settings):
    datasets: Annotated[list[Name], Field(max_length=1)]


class LocationStudy(Study):
    variants: list[str]


class GridPoint(Settings):
    batch_size: PositiveInt
    dropout: Annotated[float, Field(ge=0, lt=1)]


class GridStudy(Study):
    settings: Annotated[list[GridPoint], Field(min_length=1)]


class Studies(Settings):
    hop_counts: Annotated[list[Hops], Field(min_length=1)]
    hops: Study
    location: LocationStudy
    cnn_grid: GridStudy
    attention: SingleStudy
    timing: SingleStudy
    ablation: list[str] = Field(default_factory=list)


class DatasetSettings(Settings):
    language: str
    vectors: str | None
    reading: ReadOptions
    split: SplitSettings


class OwnFiles(Settings):
    train: str
    test: str


class Params(Settings):
    """All but the models' settings, which their families check."""

    sweeps: bool
    folds: Annotated[int, Field(ge=2, le=100)] | None = None
    device: Literal["cpu", "cuda", "auto"]
    vectors: str
    report_dir: str
    seeds: Seeds
    aspect_datasets: list[Name]
    sentence_datasets: list[Name]
    variants: dict[str, list[str]]  # by family
    extra_data: dict[Name, list[Name]] = Field(default_factory=dict)
    studies: Studies
    datasets: dict[Name, DatasetSettings]
    published: dict[Name, dict[Name, str]]
    own: dict[Name, OwnFiles]
