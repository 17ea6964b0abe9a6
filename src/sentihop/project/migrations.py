"""Bringing what a project has stored up to date: optional parameters, lock and added stages."""

import re
from collections.abc import Collection
from pathlib import Path

from ruamel.yaml import YAML

from sentihop.core.drafts import draft_of
from sentihop.core.parameters import read_params
from sentihop.project.copy import OPTIONAL_PARAMS, PIPELINE_FOLDER, SWITCHED_OFF
from sentihop.project.params_file import set_params

OLD_GENERAL = Path("src/sentihop/shipped/general")  # where version 0.2.0 kept the shipped model
WEIGHTS = "weights.safetensors"


def migrate(root: Path) -> list[str]:
    """Run once the new files are in place. Gives a sentence for each value that it changed."""
    _add_missing_blocks(root / OPTIONAL_PARAMS)
    _forget_stages(root)
    return _name_general(root)


def with_bundle_folder(stages: str, old_files: Collection[str]) -> str:
    """In version 0.2.0, a stage's dependency on training/ also covered the writing of bundles."""
    training, bundle = "src/sentihop/training", "src/sentihop/models/bundle"
    if f"{training}/bundle.py" not in old_files:
        return stages
    stages = re.sub(rf"(?m)^( *- ){training}$", rf"\g<0>\n\1{bundle}", stages)
    return re.sub(rf"{training}(?=[],])", f"{training}, {bundle}", stages)


def _add_missing_blocks(path: Path) -> None:
    """The user's file stays, but the new stages cannot be read without their parameters."""
    present, defaults = read_params(path), read_params(PIPELINE_FOLDER / OPTIONAL_PARAMS)
    if missing := {key: value for key, value in defaults.items() if key not in present}:
        off = {key: value for key, value in SWITCHED_OFF.items() if key.split(".")[0] in missing}
        set_params(path, missing | off)


def _forget_stages(root: Path) -> None:
    """DVC keeps the lock entries of stages that are gone, and rewrites them after every stage."""
    if (path := root / "dvc.lock").is_file():
        lock, names = YAML().load(path), read_params(root / "dvc.yaml")["stages"]
        for name in [name for name in lock["stages"] if name.partition("@")[0] not in names]:
            del lock["stages"][name]
        with draft_of(path) as draft:
            YAML().dump(lock, draft)


def _name_general(root: Path) -> list[str]:
    """Weights that are still in the old folder are the user's, so adapting still starts there."""
    start = (read_params(root / OPTIONAL_PARAMS)["adapt"] or {}).get("start")
    if root / str(start) != root / OLD_GENERAL or (root / OLD_GENERAL / WEIGHTS).is_file():
        return []
    set_params(root / OPTIONAL_PARAMS, {"adapt.start": "general"})
    return [f"In {OPTIONAL_PARAMS}, adapt.start is now `general`: the same model, by its name."]
