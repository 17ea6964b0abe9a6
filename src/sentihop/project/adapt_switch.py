"""`--adapt`: switching on the stage that adapts `general` to a dataset that is being added."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sentihop.core.errors import SentihopError
from sentihop.core.paths import OPTIONAL_PARAMS
from sentihop.core.records import CONFLICT
from sentihop.corpus.read import Corpus
from sentihop.reviews.training.adapting.settings import meanings, read_adapt_settings
from sentihop.scoring.label_map import LabelMap, parse_label_map

HOW = "as in --label-map 1=negative,2=neutral,3=positive"


def given_labels(options: list[str], adapt: bool) -> dict[str, str]:
    if options and not adapt:
        raise SentihopError("--label-map is for --adapt alone: the other models take any labels.")
    return parse_label_map(options)


def adapt_changes(
    root: Path, name: str, file: Path, corpora: Iterable[Corpus], label_map: LabelMap
) -> dict[str, Any]:
    """What to set in optional/params.yaml, once it is known that the dataset will do."""
    settings, corpora = read_adapt_settings(root), list(corpora)
    if not all(corpus.has_aspects for corpus in corpora):
        raise SentihopError(
            f"{file} has no aspects, and `general` learns from aspects. Name their column with "
            "--aspect-column, or leave out --adapt."
        )
    labels = (opinion.label for corpus in corpora for opinion in corpus.opinions)
    meant = meanings(filter(None, labels), label_map, str(file), HOW)
    changes: dict[str, Any] = {"adapt.datasets": list(dict.fromkeys([*settings.datasets, name]))}
    if label_map or name in settings.labels:
        stored = {label: None if new == CONFLICT else new for label, new in meant.items()}
        changes[f"adapt.labels.{name}"] = stored
    return changes


def next_step(name: str, language: str) -> str:
    step = (
        f"Next, in the project's top folder: dvc repro optional/dvc.yaml:adapt@{name}\n"
        f"It adapts `general` alone, to models/{name}/general, and says whether that helped."
    )
    if language == "en":
        return step
    return (
        f"{step}\n`general` knows only English. For {language!r}, first set `adapt.start` to "
        f"multilingual in {OPTIONAL_PARAMS}."
    )
