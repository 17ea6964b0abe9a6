"""The project that a command is run in: its top folder, its families and its data."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sentihop import models
from sentihop.core import paths
from sentihop.core.errors import SentihopError
from sentihop.formats.writing.replacing import status_of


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


def project_data(outputs: Iterable[Path | None]) -> list[Path]:
    """What no output may replace, in the current project and any that holds one of `outputs`."""
    taken = [Path(os.path.realpath(path)) for path in outputs if path and status_of(path)]
    data: list[Path] = []
    for folder in {Path.cwd(), *(path.parent for path in taken)} if taken else ():
        # Someone else's DVC project has other parameters, or none.
        with suppress(SentihopError, OSError, LookupError, TypeError, AttributeError):
            data += _data_of(find_root(folder))
    return data


def _data_of(root: Path) -> list[Path]:
    from sentihop.core.parameters import read_params  # slow to import
    from sentihop.corpus.locations import IN_PROJECT

    params = read_params(root / paths.PARAMS)
    names = [name for files in params["own"].values() for name in files.values()]
    registered = [root / name.removeprefix(IN_PROJECT) for name in names]
    copies = (root / paths.RAW).rglob("*")
    return [*registered, *copies, root / params["report_dir"] / "explore.html"]
