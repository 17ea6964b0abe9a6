"""The papers' own figures, from `papers.toml`. A look-up gives None where a paper has none."""

import tomllib
from pathlib import Path
from typing import Any

_PUBLISHED = tomllib.loads(Path(__file__).with_name("papers.toml").read_text("utf-8"))
_FIGURES: list[dict[str, Any]] = _PUBLISHED["figures"]
_SETTINGS = {"dataset", "variant", "hops", "batch_size", "dropout"}

DATASETS = frozenset(entry["dataset"] for entry in _FIGURES)
COUNTS: dict[str, dict[str, dict[str, int]]] = _PUBLISHED["counts"]  # Table 1: by split and label


def figure(measure: str, /, **row: object) -> float | None:
    """What a paper gives for a row with this dataset, variant and settings."""
    for entry in _FIGURES:
        if measure in entry and all(row.get(key) == entry[key] for key in _SETTINGS & {*entry}):
            return entry[measure]
    return None


def best_accuracy(**which: str) -> float | None:
    """The highest that a paper gives for a `dataset`, or for one `variant` on it."""
    found = [entry for entry in _FIGURES if "accuracy" in entry and which.items() <= entry.items()]
    return max((entry["accuracy"] for entry in found), default=None)
