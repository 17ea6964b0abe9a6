"""Gather, for each dataset, the other datasets' examples that a model may also learn from."""

import sys
from collections import Counter
from typing import Any

from sentihop.core import paths
from sentihop.core.files import read_table, write_rows
from sentihop.core.plan import data_plan
from sentihop.core.records import EXAMPLES, ROBUSTNESS, SPLITS, Example
from sentihop.text.cleaning import text_key

HELD_OUT = "the dataset, or a source's validation or test split, has its text"
OTHER_LABEL = "the dataset does not have its label"


def main() -> None:
    for name, plan in data_plan().items():
        rows = gather(name, plan.extra_data) if plan.extra_data else []
        write_rows(paths.table(paths.EXTRA, name), rows, EXAMPLES)


def gather(dataset: str, names: list[str]) -> list[dict[str, Any]]:
    """The training examples whose texts no model is scored on. `split` names their source."""
    held_out = texts(dataset, *SPLITS, ROBUSTNESS)  # with folds, any training text is scored too
    held_out += [text for name in names for text in texts(name, "validation", "test")]
    barred = set(map(text_key, held_out))
    labels, rows = {example.label for example in training(dataset)}, []
    for name in names:
        kept, reasons = [], Counter[str]()
        for example in training(name):
            if text_key(example.text) in barred:
                reasons[HELD_OUT] += 1
            elif example.label not in labels:
                reasons[OTHER_LABEL] += 1
            else:
                kept.append({"split": name, **example._asdict()})
        print(f"{name}: {len(kept)} examples for {dataset}", file=sys.stderr)
        for reason, count in reasons.items():
            print(f"{name}: left out {count}: {reason}", file=sys.stderr)
        rows += kept
    return rows


def training(name: str) -> list[Example]:
    rows = read_table(paths.table(paths.SPLIT, name)).to_pylist()
    return [Example(**row) for row in rows if row.pop("split") == "train"]


def texts(name: str, *splits: str) -> list[str]:
    rows = read_table(paths.table(paths.SPLIT, name, "sentences")).to_pylist()
    return [row["text"] for row in rows if row["split"] in splits]
