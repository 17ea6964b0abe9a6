"""Finding the project that a command is run in."""

import os
from contextlib import suppress
from pathlib import Path

from sentihop import models
from sentihop.core.errors import SentihopError


def find_root(start: Path) -> Path:
    """The nearest folder with a dvc.yaml, from `start` upwards."""
    for folder in (start, *start.parents):
        if (folder / "dvc.yaml").is_file():
            return folder
    raise SentihopError(
        f"{start}: no dvc.yaml here or above. Run this inside a project. `sentihop init` makes one."
    )


def include_project_families(bundle: Path | None = None) -> None:
    """Let families be found that only the user's project has.

    That is the project which SENTIHOP_PROJECT names, or else the one round the current folder.
    Where a bundle lies never decides, since a bundle must not bring code with it.
    """
    with suppress(SentihopError, FileNotFoundError):
        root = find_root(Path(os.environ.get("SENTIHOP_PROJECT", "")).resolve())
        folder = root / "src/sentihop/models"
        is_brought = bundle is not None and root.is_relative_to(bundle.resolve())
        if folder not in (Path(place).resolve() for place in models.__path__) and not is_brought:
            models.__path__.append(str(folder))
