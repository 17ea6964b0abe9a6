"""A new project is a copy of the pipeline and this package's source: one dvc.yaml serves all."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

PACKAGE = Path(__file__).resolve().parent.parent
PIPELINE = ("dvc.yaml", "params.yaml", "stages", ".gitignore", ".dvcignore")


def copy_project(target: Path, changes: Mapping[str, Any] = {}) -> None:
    """Copy into a folder that has none of these files yet, and set parameters by dotted key."""
    packed = PACKAGE / "_pipeline"  # a wheel has it; a checkout has the files at its root
    source = packed if packed.is_dir() else PACKAGE.parent.parent
    ignore = shutil.ignore_patterns("__pycache__", packed.name)
    shutil.copytree(PACKAGE, target / "src" / PACKAGE.name, ignore=ignore)
    for name in PIPELINE:
        if (source / name).is_dir():
            shutil.copytree(source / name, target / name, ignore=ignore)
        else:
            shutil.copyfile(source / name, target / name)
    set_params(target / "params.yaml", changes)


def set_params(path: Path, changes: Mapping[str, Any]) -> None:
    """Set values by dotted key, keeping the file's comments, order and layout."""
    yaml = YAML()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width, yaml.preserve_quotes = 4096, True
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    params = yaml.load(path)
    for key, value in changes.items():
        *parents, last = key.split(".")
        block = params
        for parent in parents:
            block = block[parent]
        block[last] = value
    yaml.dump(params, path)
