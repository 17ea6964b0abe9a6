"""Keep the optional results that are named. With none, bring back all that DVC has removed."""

from pathlib import Path

from sentihop.project.kept import KEPT, keep, restore_recorded
from stages import ROOT

DONE = Path("data/kept.txt")  # Training depends on it, so its text must not change.


def main(*results: str) -> None:
    for result in results:
        keep(Path(), Path(result), ROOT / KEPT)
    if not results:
        restore_recorded(Path(), ROOT / KEPT)
        DONE.parent.mkdir(exist_ok=True)
        DONE.write_bytes(b"data/kept holds a copy of each optional result that was trained here.\n")
