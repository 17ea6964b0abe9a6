"""Finding or downloading raw files, each pinned by its sha256."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pooch

from sentihop.core.cache import cache_folder
from sentihop.core.errors import SentihopError
from sentihop.core.offline import is_offline
from sentihop.corpus.download import PASSING, download

MANIFEST = Path(__file__).with_name("manifest.tsv")


class UnavailableError(SentihopError):
    """The file is not here, and could not be downloaded."""


class BusyError(SentihopError):
    """The file's server is there, but has a fault that should pass."""


class Pinned(NamedTuple):
    name: str  # a path under SENTIHOP_DATA, the drop folder or the cache
    sha256: str | None
    urls: Sequence[str]  # tried in order


def pinned(name: str) -> Pinned:
    with MANIFEST.open(encoding="utf-8", newline="") as lines:
        rows = {row["path"]: row for row in csv.DictReader(lines, delimiter="\t")}
    if name not in rows:
        raise SentihopError(
            f"{name} is not a published file that sentihop knows. Choose from {', '.join(rows)}, "
            "or register your own file with `sentihop add`."
        )
    return Pinned(name, rows[name]["sha256"], rows[name]["urls"].split())


def fetch(file: Pinned, folders: Sequence[Path] = ()) -> Path:
    """The file's path in the first of the folders that has it, or else in the download cache."""
    for folder in folders:
        for path in (folder / file.name, folder / Path(file.name).name):
            if path.is_file():
                return _verified(path, file)

    target = cache_folder() / "downloads" / file.name
    if target.is_file() and file.sha256 in (None, pooch.file_hash(str(target))):
        return target
    faults, reasons = [], "downloads are off, since SENTIHOP_OFFLINE is set"
    if not is_offline():
        if not (faults := download(file.urls, file.sha256, target)):
            return target
        reasons = "; ".join(fault.reason for fault in faults)
    where = " or ".join(str(folder / file.name) for folder in folders) or target
    missing = f"{file.name} is missing: {reasons}."
    remedy = f"{file.urls[0]} and save it as {where}."
    if any(fault.rounds == PASSING for fault in faults):
        raise BusyError(f"{missing} Run this again later, or get it from {remedy}")
    raise UnavailableError(f"{missing} Get it from {remedy}")


def _verified(path: Path, file: Pinned) -> Path:
    found = pooch.file_hash(str(path))
    if file.sha256 not in (None, found):
        raise SentihopError(
            f"{path} is not the published file: its sha256 is {found}, not {file.sha256}. "
            f"Replace it with a fresh copy from {file.urls[0]}. "
            "To train on a changed file, register it with `sentihop add`."
        )
    return path
