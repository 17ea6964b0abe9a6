"""Checking all of params.yaml, and reading off which variants are switched on."""

from collections.abc import Collection, Iterator
from typing import Any

from sentihop.core.settings import faults_in
from sentihop.models.base.family import Family, Task, families
from sentihop.project.params import STUDIES, TASKS, Params


def switch_of(family: Family, task: Task) -> str:
    """Its key under `variants`. A large family is switched on for each task by itself."""
    return family.name + "_sentences" * (family.is_large and task == "sentence")


def switched_on(values: dict[str, Any], family: Family, task: Task) -> list[str]:
    """A family that `variants` does not list is on once its block of parameters is there."""
    if task not in family.tasks:
        return []
    switch = switch_of(family, task)
    if switch in _block(values, "variants"):
        return [name for name in _list(values["variants"], switch) if name in family.variants]
    blocks = {name: family.block_of(name) for name in family.variants if not family.is_large}
    return [name for name, block in blocks.items() if block is None or block in values]


def check_params(values: dict[str, Any], file: str, is_complete: bool = True) -> Params:
    """Raise one error with a line for every fault. `add` checks before its dataset is there."""
    found = list(families())
    of_families = {key for f in found for key in (*f.shared, *map(f.block_of, f.variants))}
    rest = {key: value for key, value in values.items() if key not in of_families}
    faults = [
        *(fault for family in found for fault in _family_faults(values, family)),
        *Params.faults(rest),
        *_variant_faults(values, found),
        *_dataset_faults(values),
        *(_idle_switches(values, found) if is_complete else []),
    ]
    if faults:
        raise faults_in(file, faults)
    return Params(**rest)


def _family_faults(values: dict[str, Any], family: Family) -> Iterator[str]:
    chosen = [name for task in family.tasks for name in switched_on(values, family, task)]
    for variant in family.variants:
        if variant in chosen or family.block_of(variant) in values:
            yield from family.faults(variant, values)
    if family.is_large and chosen and _block(values, "seeds").get(family.name) is None:
        yield f"seeds.{family.name} is missing. Add it."


def _idle_switches(values: dict[str, Any], found: list[Family]) -> Iterator[str]:
    """Optional work must have a dataset, or its committed results would be replaced by none."""
    for task, key in TASKS.items():
        for family in found if values.get(key) == [] else []:
            if family.is_large and switched_on(values, family, task):
                yield (
                    f"variants.{switch_of(family, task)} is on, but {key} is empty. The switch is "
                    f"variants.{family.name} for aspects, and "
                    f"variants.{switch_of(family, 'sentence')} for whole texts."
                )
    if _list(_block(values, "studies"), "ablation") and values.get("aspect_datasets") == []:
        yield "studies.ablation is on, but aspect_datasets is empty. Switch it off."


def _variant_faults(values: dict[str, Any], found: list[Family]) -> Iterator[str]:
    switches = {switch_of(f, task): f for f in found for task in TASKS if task in f.tasks}
    variants, studies = _block(values, "variants"), _block(values, "studies")
    yield from _choose("variants", list(variants), switches)
    for key in (key for key in variants if key in switches):
        yield from _choose(f"variants.{key}", _list(variants, key), switches[key].variants)
    located = _list(_block(studies, "location"), "variants")
    yield from _choose("studies.location.variants", located, switches["memnet"].variants)
    ablated = [name for f in found if f.ablations for name in switched_on(values, f, "aspect")]
    yield from _choose("studies.ablation", _list(studies, "ablation"), ablated)


def _dataset_faults(values: dict[str, Any]) -> Iterator[str]:
    published, extra_data = _block(values, "published"), _block(values, "extra_data")
    known = [
        name for name in _block(values, "datasets") if name in published | _block(values, "own")
    ]
    active = {task: _list(values, key) for task, key in TASKS.items()}
    yield from _choose(" or ".join(TASKS.values()), active["aspect"] + active["sentence"], known)
    for study, task in STUDIES.items():
        others = active["sentence" if task == "aspect" else "aspect"]
        named = _list(_block(_block(values, "studies"), study), "datasets")
        yield from _choose(
            f"studies.{study}.datasets", named, [n for n in known if n not in others]
        )
    yield from _choose("extra_data", list(extra_data), _block(values, "datasets"))
    with_aspects = [name for name in known if "train" in _block(published, name)]
    for name in extra_data:
        sources = _list(extra_data, name)
        for source in (source for source in sources if source not in known):
            yield (
                f"extra_data.{name} has {source!r}, which needs an entry under both `published` "
                "and `datasets`. Copy them from sentihop's own params.yaml."
            )
        choices = [other for other in with_aspects if other != name]
        yield from _choose(f"extra_data.{name}", [s for s in sources if s in known], choices)


def _choose(key: str, chosen: list[str], choices: Collection[str]) -> Iterator[str]:
    for name in chosen:
        if name not in choices:
            remedy = f"Choose from {', '.join(map(str, choices))}." if choices else "Remove it."
            yield f"{key} cannot have {name!r}. {remedy}"
        elif chosen.count(name) > 1:
            yield f"{key} has {name!r} twice. Remove one."


# A value of the wrong type has its own fault, and counts as empty here.
def _block(values: dict[str, Any], key: str) -> dict[str, Any]:
    return values[key] if isinstance(values.get(key), dict) else {}


def _list(values: dict[str, Any], key: str) -> list[str]:
    items = values[key] if isinstance(values.get(key), list) else []
    return [item for item in items if isinstance(item, str)]
