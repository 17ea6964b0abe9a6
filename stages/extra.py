"""Gather, for each dataset, the other datasets' examples that a model may also learn from."""

import sys
from typing import Any

from sentihop.core import paths
from sentihop.core.files import read_table, write_rows
from sentihop.core.plan import data_plan
from sentihop.core.records import EXAMPLES, ROBUSTNESS, SPLITS, Example
from sentihop.corpus.extra import Source, cleared


def main() -> None:
    for name, plan in data_plan().items():
        rows = gather(name, plan.extra_data) if plan.extra_data else []
        write_rows(paths.table(paths.EXTRA, name), rows, EXAMPLES)


def gather(dataset: str, names: list[str]) -> list[dict[str, Any]]:
    """In these rows, the column `split` names the source."""
    sources = {name: Source(training(name), texts(name, "validation", "test")) for name in names}
    held_out = texts(dataset, *SPLITS, ROBUSTNESS)  # with folds, any training text is scored too
    labels, rows = {example.label for example in training(dataset)}, []
    for name, (examples, reasons) in cleared(sources, held_out, labels).items():
        print(f"{name}: {len(examples)} examples for {dataset}", file=sys.stderr)
        for reason, count in reasons.items():
            print(f"{name}: left out {count}: {reason}", file=sys.stderr)
        rows += [{"split": name, **example._asdict()} for example in examples]
    return rows


def training(name: str) -> list[Example]:
    rows = read_table(paths.table(paths.SPLIT, name)).to_pylist()
    return [Example(**row) for row in rows if row.pop("split") == "train"]


def texts(name: str, *splits: str) -> list[str]:
    rows = read_table(paths.table(paths.SPLIT, name, "sentences")).to_pylist()
    return [row["text"] for row in rows if row["split"] in splits]
