"""params.yaml as a whole, typed and checked."""

from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt

from sentihop.corpus.options import ReadOptions
from sentihop.corpus.split_settings import SplitSettings
from sentihop.errors import SentihopError
from sentihop.models.memnet.settings import Hops
from sentihop.models.registry import VARIANTS, variant_settings
from sentihop.settings import Settings

# A name becomes part of paths, commands and DVC's stage names.
NAME_PATTERN = "^[a-z][a-z0-9_]{0,39}$"
Name = Annotated[str, Field(pattern=NAME_PATTERN)]
BLOCKS = {variant.block for variant in VARIANTS.values()}


class Seeds(Settings):
    headline: PositiveInt
    sweep: PositiveInt


class Variants(Settings):
    majority: list[str]
    svm: list[str]
    lstm: list[str]
    context_avg: list[str]
    memnet: list[str]
    cnn: list[str]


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


class DatasetSettings(Settings):
    language: str
    vectors: str | None
    reading: ReadOptions
    split: SplitSettings


class OwnFiles(Settings):
    train: str
    test: str


class Params(Settings):
    """All but the models' blocks, which their families check."""

    hops: Hops
    sweeps: bool
    device: Literal["cpu", "cuda", "auto"]
    vectors: str
    report_dir: str
    seeds: Seeds
    aspect_datasets: list[Name]
    sentence_datasets: list[Name]
    variants: Variants
    studies: Studies
    datasets: dict[Name, DatasetSettings]
    published: dict[Name, dict[Name, str]]
    own: dict[Name, OwnFiles]


def check_params(values: dict[str, Any], file: str) -> Params:
    params = Params.parse({k: v for k, v in values.items() if k not in BLOCKS}, file)
    for variant in VARIANTS:
        variant_settings(variant, values, file)

    def choose(key: str, chosen: list[str], choices: list[str]) -> None:
        for name in chosen:
            if name not in choices:
                listed = f"Choose from {', '.join(choices)}." if choices else "Remove it."
                raise SentihopError(f"{file}: {key} cannot have {name!r}. {listed}")
            if chosen.count(name) > 1:
                raise SentihopError(f"{file}: {key} has {name!r} twice. Remove one.")

    def family(name: str) -> list[str]:
        return [variant for variant, entry in VARIANTS.items() if entry.family == name]

    for name, chosen in params.variants:
        choose(f"variants.{name}", chosen, family(name))
    choose("studies.location.variants", params.studies.location.variants, family("memnet"))
    known = [name for name in params.datasets if name in params.published | params.own]
    active = params.aspect_datasets + params.sentence_datasets
    choose("aspect_datasets or sentence_datasets", active, known)
    for name, study in params.studies:
        if name != "hop_counts":
            fitting = params.sentence_datasets if name == "cnn_grid" else params.aspect_datasets
            choose(f"studies.{name}.datasets", study.datasets, fitting)
    return params
