"""The one rule of what an output may replace. See docs/outputs.md."""

import os
import stat
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sentihop.formats.writing.earlier_outputs import Kind, apparent_kind, fingerprint, remembered

STDOUT = Path("-")
WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@dataclass(frozen=True)
class Protected:
    """The files that stay even if an earlier run wrote them."""

    inputs: Sequence[Path] = ()
    project_data: Sequence[Path] = ()


def why_kept(path: Path, kind: Kind | None, protected: Protected) -> str | None:
    """What forbids replacing `path`, or None if nothing is lost by it.

    An output without a kind is one for a person to edit, and replaces no earlier one.
    """
    found = status_of(path)
    if found is None or not stat.S_ISREG(found.st_mode):
        return None
    if is_among(path, protected.inputs):
        return "is both the input and the output, and an input is never changed"
    if path == STDOUT:  # the shell has opened it
        return None
    if is_among(path, protected.project_data):
        return "belongs to a project's pipeline"
    if not found.st_mode & WRITABLE or not os.access(path, os.W_OK):
        return "is read-only"
    if not found.st_size:
        return None
    if kind is None:
        return "is there already, and may hold corrections or other edits"
    earlier = remembered(path)
    if earlier.startswith(kind):
        is_edited = earlier != fingerprint(path, kind)
        return "was changed after sentihop wrote it" if is_edited else None
    if apparent_kind(path) != kind:
        return f"is there already, and is not a {kind} as sentihop wrote it"
    return None


def status_of(path: Path, is_input: bool = False) -> os.stat_result | None:
    """The status of the file behind the path, be it a link or the shell's `<` or `>>`."""
    try:
        if path == STDOUT:  # standard input has the same name
            return os.fstat((sys.stdin if is_input else sys.stdout).fileno())
        return path.stat()
    except OSError:  # it is no file yet
        return None


def is_among(path: Path, inputs: Sequence[Path]) -> bool:
    found, others = status_of(path), (status_of(source, is_input=True) for source in inputs)
    return any(found and other and os.path.samestat(found, other) for other in others)
