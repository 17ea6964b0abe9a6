"""A new project is a copy of the pipeline and this package's source: one dvc.yaml serves all."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sentihop.project.params_file import PARAMS, set_params

PACKAGE = Path(__file__).resolve().parent.parent
PACKED = PACKAGE / "_pipeline"
PIPELINE = ("dvc.yaml", PARAMS, "stages", ".gitignore", ".dvcignore")


def pipeline_folder() -> Path:
    """A wheel has the pipeline inside the package; a checkout has it at its root."""
    return PACKED if PACKED.is_dir() else PACKAGE.parent.parent


def copy_project(target: Path, changes: Mapping[str, Any] = {}) -> None:
    """Copy into a folder that has none of these files yet, and set parameters by dotted key."""
    source = pipeline_folder()
    ignore = shutil.ignore_patterns("__pycache__", PACKED.name)
    shutil.copytree(PACKAGE, target / "src" / PACKAGE.name, ignore=ignore)
    for name in PIPELINE:
        if (source / name).is_dir():
            shutil.copytree(source / name, target / name, ignore=ignore)
        else:
            shutil.copyfile(source / name, target / name)
    set_params(target / PARAMS, changes)
