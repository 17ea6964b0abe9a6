"""The hashes of files and folders, as dvc.lock records them."""

import json
import re
from collections.abc import Mapping
from functools import partial
from hashlib import file_digest, md5
from pathlib import Path

# As in .dvcignore: what Python, file managers and editors leave behind, and our own drafts.
IGNORED = re.compile(
    r"__pycache__|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\..*\.sw.|.*~|\.ipynb_checkpoints"
    r"|\.draft-.*"
)
_md5 = partial(md5, usedforsecurity=False)


def files_in(path: Path) -> list[Path]:
    """All that a folder holds, or the file itself."""
    files = filter(Path.is_file, path.rglob("*") if path.is_dir() else [path])
    return [file for file in files if not any(map(IGNORED.fullmatch, file.relative_to(path).parts))]


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, _md5).hexdigest()


def hash_within(listing: Mapping[Path, str], path: Path) -> str | None:
    """The hash of a file or a folder, from those of all files. None if it is or holds none."""
    if path in listing:
        return listing[path]
    inside = {f.relative_to(path).as_posix(): h for f, h in listing.items() if path in f.parents}
    entries = [{"md5": inside[name], "relpath": name} for name in sorted(inside)]
    return f"{_md5(json.dumps(entries).encode()).hexdigest()}.dir" if entries else None


def hash_of(path: Path) -> str | None:
    """None if it is absent. Like DVC, this leaves out the .git of a model that was cloned."""
    files = (file for file in files_in(path) if ".git" not in file.relative_to(path).parts)
    return hash_within({file: file_hash(file) for file in files}, path)
