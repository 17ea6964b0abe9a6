"""reports/benchmark.json. Each benchmark replaces its own entries, and leaves the others."""

from pathlib import Path
from typing import Any

from sentihop.core.files import read_json, write_json

FILE = Path("reports/benchmark.json")


def record(results: dict[str, Any]) -> None:
    write_json(FILE, (read_json(FILE) if FILE.is_file() else {}) | results)
