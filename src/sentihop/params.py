"""params.yaml as a whole, typed and checked."""

from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt

from sentihop.corpus.options import ReadOptions
from sentihop.corpus.split_settings import SplitSettings
from sentihop.errors import SentihopError
from sentihop.models.memnet.settings import Hops
from sentihop.models.registry import EXTRACTOR, VARIANTS, variant_settings
from sentihop.settings import Settings

# A name becomes part of paths, commands and DVC's stage names.
NAME_PATTERN = "^[a-z][a-z0-9_]{0,39}$"
Name = Annotated[str, Field(pattern=NAME_PATTERN)]
BLOCKS = {variant.block for variant in VARIANTS.values()} | {EXTRACTOR}
# A project that was made before these were added has none of their keys, and is still valid.
LATER_BLOCKS = {"compact", "encoder", EXTRACTOR}


class Seeds(Settings):
    headline: PositiveInt
    sweep: PositiveInt
    encoder: PositiveInt | None = None


class Variants(Settings):
    majority: list[str]
    svm: list[str]
    lstm: list[str]
    context_avg: list[str]
    memnet: list[str]
    cnn: list[str]
    compact: list[str] = Field(default_factory=list)
    encoder: list[str] = Field(default_factory=list)
    encoder_sentences: list[str] = Field(default_factory=list)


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
    extra_data: dict[Name, list[Name]] = Field(default_factory=dict)
    studies: Studies
    datasets: dict[Name, DatasetSettings]
    published: dict[Name, dict[Name, str]]
    own: dict[Name, OwnFiles]


def check_params(values: dict[str, Any], file: str) -> Params:
    params = Params.parse({k: v for k, v in values.items() if k not in BLOCKS}, file)
    is_older = "compact" not in values["variants"]
    for variant in (*VARIANTS, EXTRACTOR):
        if variant in values or not (is_older and variant in LATER_BLOCKS):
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
        choose(f"variants.{name}", chosen, family(name.removesuffix("_sentences")))
    choose("studies.ablation", params.studies.ablation, params.variants.compact)
    choose("studies.location.variants", params.studies.location.variants, family("memnet"))
    known = [name for name in params.datasets if name in params.published | params.own]
    active = params.aspect_datasets + params.sentence_datasets
    choose("aspect_datasets or sentence_datasets", active, known)
    for name, study in params.studies:
        if isinstance(study, Study | SingleStudy):
            fitting = params.sentence_datasets if name == "cnn_grid" else params.aspect_datasets
            choose(f"studies.{name}.datasets", study.datasets, fitting)
    choose("extra_data", list(params.extra_data), list(params.datasets))
    with_aspects = [n for n in known if "train" in params.published.get(n, {})]
    for name, sources in params.extra_data.items():
        if absent := [source for source in sources if source not in known]:
            raise SentihopError(
                f"{file}: extra_data.{name} has {absent[0]!r}, which needs an entry under both "
                "`published` and `datasets`. Copy them from sentihop's own params.yaml."
            )
        choose(f"extra_data.{name}", sources, [other for other in with_aspects if other != name])
    _check_optional(params, file)
    return params


def _check_optional(params: Params, file: str) -> None:
    """Work that is switched on must have a dataset, or its results would be replaced by none."""
    switches = {
        "variants.encoder": (params.variants.encoder, "aspect_datasets"),
        "variants.encoder_sentences": (params.variants.encoder_sentences, "sentence_datasets"),
        "studies.ablation": (params.studies.ablation, "aspect_datasets"),
    }
    for key, (chosen, datasets) in switches.items():
        if chosen and not getattr(params, datasets):
            raise SentihopError(
                f"{file}: {key} is on, but {datasets} is empty. The encoder's switch is "
                "variants.encoder for aspects, and variants.encoder_sentences for whole texts."
            )
        if chosen and key.startswith("variants") and params.seeds.encoder is None:
            raise SentihopError(f"{file}: seeds.encoder is missing. Add it.")
