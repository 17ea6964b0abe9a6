"""Links by which DVC watches the file or folder that a parameter names.

Such a parameter cannot be a dependency itself, since it may also be a URL or a model's name. So a
stage links to what it names, and those that read it depend on the link, through which DVC hashes.
"""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sentihop.core.errors import SentihopError

# Git holds this folder with its .gitignore alone, so a clone that uses no file has nothing to run.
VECTORS, IGNORE_FILE, IGNORE_LINKS = Path(".watched"), ".gitignore", b"*\n!.gitignore\n"
OPTIONAL = Path("data/watched")  # a link for each piece of optional work


def vector_sources(params: Mapping[str, Any]) -> dict[Path, str]:
    """The vectors of each active dataset, by the place for a link to them."""
    sources = {}
    for name in (*params["aspect_datasets"], *params["sentence_datasets"]):
        special = (params["datasets"].get(name) or {}).get("vectors")
        key = f"datasets.{name}.vectors" if special else "vectors"
        source = str(special or params["vectors"])
        sources[VECTORS / key / Path(source).name] = source
    return sources


def watch_vectors(files: Mapping[Path, str], root: Path) -> None:
    shutil.rmtree(VECTORS, ignore_errors=True)
    VECTORS.mkdir()
    (VECTORS / IGNORE_FILE).write_bytes(IGNORE_LINKS)
    for link, source in files.items():
        watch(link, source, root)


def watch(link: Path, source: str | None, root: Path) -> None:
    """Where `source` is no path, a small file stands in. A relative path starts from `root`."""
    link.parent.mkdir(parents=True, exist_ok=True)
    if link.is_dir() and not link.is_symlink():  # as a copy of the project may have it
        shutil.rmtree(link)
    link.unlink(missing_ok=True)
    place = Path(source or "").expanduser()
    if not source or not (target := root.resolve() / place).exists():
        link.write_bytes(b"The parameter names no file or folder.\n")
        return
    if not place.is_absolute():  # so that the link moves with the project
        place = Path(os.path.relpath(target, link.parent.resolve()))
    try:
        link.symlink_to(place, target.is_dir())
    except OSError as error:
        raise SentihopError(
            f"{link} cannot be made a link to {source} ({error.strerror}), so DVC would miss its "
            "edits. Use a disk that has symbolic links. On Windows, turn on Developer Mode."
        ) from None
