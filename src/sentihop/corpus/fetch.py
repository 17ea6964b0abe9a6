"""Finding or downloading raw files, each pinned by its sha256."""

import csv
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pooch

from sentihop.core.errors import SentihopError
from sentihop.core.offline import is_offline

MANIFEST = Path(__file__).with_name("manifest.tsv")


class UnavailableError(SentihopError):
    """The file is not here, and could not be downloaded."""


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


def cache_folder() -> Path:
    """Where downloads and vector tables are kept, for all of a user's projects."""
    return Path(os.environ.get("SENTIHOP_CACHE") or pooch.os_cache("sentihop"))


def fetch(file: Pinned, folders: Sequence[Path] = ()) -> Path:
    """The file's path in the first of the folders that has it, or else in the download cache."""
    for folder in folders:
        for path in (folder / file.name, folder / Path(file.name).name):
            if path.is_file():
                return _verified(path, file)

    target = cache_folder() / "downloads" / file.name
    if target.is_file() and file.sha256 in (None, pooch.file_hash(str(target))):
        return target
    failures = ["downloads are off, since SENTIHOP_OFFLINE is set"] if is_offline() else []
    for url in [] if is_offline() else file.urls:
        try:
            return _download(url, file.sha256, target)
        except OSError as error:  # which covers all that `requests` raises
            failures.append(f"{url} could not be fetched ({type(error).__name__})")
        except ValueError:
            failures.append(f"{url} gave a file with another sha256")
    where = " or ".join(str(folder / file.name) for folder in folders) or target
    raise UnavailableError(
        f"{file.name} is missing: {'; '.join(failures)}. "
        f"Get it from {file.urls[0]} and save it as {where}."
    )


def _verified(path: Path, file: Pinned) -> Path:
    found = pooch.file_hash(str(path))
    if file.sha256 not in (None, found):
        raise SentihopError(
            f"{path} is not the published file: its sha256 is {found}, not {file.sha256}. "
            f"Replace it with a fresh copy from {file.urls[0]}. "
            "To train on a changed file, register it with `sentihop add`."
        )
    return path


def _download(url: str, sha256: str | None, target: Path) -> Path:
    """pooch writes to a temporary file, and renames it only once it is whole and verified."""
    print(f"Downloading {url}", file=sys.stderr)
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=20)
    pooch.retrieve(url, sha256, fname=target.name, path=target.parent, downloader=downloader)
    return target
