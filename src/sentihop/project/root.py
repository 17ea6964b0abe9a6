"""Finding the project that a command is run in."""

from pathlib import Path

from sentihop.errors import SentihopError


def find_root(start: Path) -> Path:
    """The nearest folder with a dvc.yaml, from `start` upwards."""
    for folder in (start, *start.parents):
        if (folder / "dvc.yaml").is_file():
            return folder
    raise SentihopError(f"{start}: no dvc.yaml here or above. Run this inside a project.")
