"""Where a dataset's files are, by role: a split, or for MR the label of all the file's lines."""

import csv
import os
from collections.abc import Mapping
from pathlib import Path

from sentihop.core.downloads import Pinned, fetch
from sentihop.core.errors import SentihopError

PACKAGE = Path(__file__).parent.parent
MANIFEST = Path(__file__).with_name("manifest.tsv")
SAMPLE = "sample/"  # names that start so ship with the package
IN_PROJECT = "remote://project/"  # starts the name of a user's file inside the project
DROP_FOLDER = "downloads"


def pinned(name: str) -> Pinned:
    with MANIFEST.open(encoding="utf-8", newline="") as lines:
        rows = {row["path"]: row for row in csv.DictReader(lines, delimiter="\t")}
    if name not in rows:
        raise SentihopError(
            f"{name} is not a published file that sentihop knows. Choose from {', '.join(rows)}, "
            "or register your own file with `sentihop add`."
        )
    return Pinned(name, rows[name]["sha256"], rows[name]["urls"].split())


def data_folders(root: Path) -> list[Path]:
    """SENTIHOP_DATA, and the project's drop folder."""
    given = os.environ.get("SENTIHOP_DATA")
    return [*([root / Path(given).expanduser()] if given else []), root / DROP_FOLDER]


def published_files(names: Mapping[str, str], root: Path) -> dict[str, Path]:
    """Look in the data folders, before downloading."""
    folders = data_folders(root)
    return {
        role: PACKAGE / name if name.startswith(SAMPLE) else fetch(pinned(name), folders)
        for role, name in names.items()
    }


def own_files(names: Mapping[str, str], root: Path) -> dict[str, Path]:
    """A dataset without a test file names its training file twice: DVC has no optional input."""
    files = {
        role: root / name.removeprefix(IN_PROJECT) if name.startswith(IN_PROJECT) else Path(name)
        for role, name in names.items()
    }
    for path in files.values():
        if not path.is_file():
            raise SentihopError(f"{path} is missing. Restore it, or correct its path under `own`.")
    if files["test"].samefile(files["train"]):
        del files["test"]
    return files


def own_name(name: str) -> str:
    """How messages call a user's file: by a path that starts with ./ or /, unlike the sample's."""
    return os.path.join(os.curdir, name.removeprefix(IN_PROJECT))  # noqa: PTH118
