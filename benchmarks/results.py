"""reports/benchmark.json and its page. A benchmark replaces its entries, and leaves the others."""

from pathlib import Path
from typing import Any

import sentihop
from benchmarks.page import Entries, page
from sentihop.core.files import read_json, write_json, write_text
from sentihop.project.repository import git

FILE, PAGE = Path("reports/benchmark.json"), Path("reports/benchmark.md")


def record(results: Entries, command: str) -> None:
    """Store the results with their conditions. An entry that names no commit is dropped."""
    stored = read_json(FILE) if FILE.is_file() else {}
    entries = {name: entry for name, entry in stored.items() if "commit" in entry}
    entries |= {name: conditions(command) | result for name, result in results.items()}
    write_json(FILE, entries)
    write_text(PAGE, page(entries))
    print(f"The results of {', '.join(results)} are in {PAGE}.")


def conditions(command: str) -> dict[str, Any]:
    from sentihop.studies.timing import hardware  # it imports torch

    commit = git(Path(), "rev-parse", "--short", "HEAD")
    if git(Path(), "status", "--porcelain", "src", "stages", "benchmarks", "params.yaml"):
        commit += "-dirty"
    version = sentihop.__version__
    return {"hardware": hardware(), "version": version, "commit": commit, "command": command}
