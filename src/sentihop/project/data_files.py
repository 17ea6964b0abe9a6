"""The files of a project that no command's output may replace."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sentihop.core import paths
from sentihop.core.errors import SentihopError
from sentihop.corpus.locations import IN_PROJECT
from sentihop.formats.writing.replacing import status_of
from sentihop.project.root import find_root


def project_data(outputs: Iterable[Path | None]) -> list[Path]:
    """The data of the current folder's project, and of any project that holds one of `outputs`."""
    taken = [Path(os.path.realpath(path)) for path in outputs if path and status_of(path)]
    data: list[Path] = []
    for folder in {Path.cwd(), *(path.parent for path in taken)} if taken else ():
        # Someone else's DVC project has other parameters, or none.
        with suppress(SentihopError, OSError, LookupError, TypeError, AttributeError):
            data += _data_of(find_root(folder))
    return data


def _data_of(root: Path) -> list[Path]:
    from sentihop.core.parameters import read_params  # slow to import

    params = read_params(root / paths.PARAMS)
    names = [name for files in params["own"].values() for name in files.values()]
    registered = [root / name.removeprefix(IN_PROJECT) for name in names]
    copies = (root / paths.RAW).rglob("*")
    return [*registered, *copies, root / params["report_dir"] / "explore.html"]
