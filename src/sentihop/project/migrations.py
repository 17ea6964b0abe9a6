"""Bringing what a project has stored up to date: optional parameters, lock and added stages."""

import re
from collections.abc import Collection
from pathlib import Path

from ruamel.yaml import YAML

from sentihop.core.drafts import draft_of
from sentihop.core.parameters import read_params
from sentihop.core.paths import OPTIONAL_PARAMS
from sentihop.project.copy import PIPELINE_FOLDER, SWITCHED_OFF
from sentihop.project.params_file import set_params


def migrate_stages(stages: str, old_files: Collection[str]) -> str:
    """Up to version 0.2.0, each script started itself, and training/ also wrote the bundles."""
    stages = re.sub(
        r"-m stages\.(\w+)",
        lambda cmd: f"-m stages {cmd[1]}" if f"stages/{cmd[1]}.py" in old_files else cmd[0],
        stages,
    )
    training, bundle = "src/sentihop/training", "src/sentihop/models/bundle"
    if f"{training}/bundle.py" not in old_files:
        return stages
    stages = re.sub(rf"(?m)^( *- ){training}$", rf"\g<0>\n\1{bundle}", stages)
    return re.sub(rf"{training}(?=[],])", f"{training}, {bundle}", stages)


def add_missing_blocks(path: Path) -> None:
    """The user's file stays, but the new stages cannot be read without their parameters."""
    present, defaults = read_params(path), read_params(PIPELINE_FOLDER / OPTIONAL_PARAMS)
    if missing := {key: value for key, value in defaults.items() if key not in present}:
        off = {key: value for key, value in SWITCHED_OFF.items() if key.split(".")[0] in missing}
        set_params(path, missing | off)


def forget_stages(root: Path) -> None:
    """DVC keeps the lock entries of stages that are gone, and rewrites them after every stage."""
    if (path := root / "dvc.lock").is_file():
        lock, names = YAML().load(path), read_params(root / "dvc.yaml")["stages"]
        for name in [name for name in lock["stages"] if name.partition("@")[0] not in names]:
            del lock["stages"][name]
        with draft_of(path) as draft:
            YAML().dump(lock, draft)
