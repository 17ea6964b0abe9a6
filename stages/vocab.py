"""Copy out the vectors of each table's words, so that training needs no full table."""

import sys
from pathlib import Path

import numpy as np

from sentihop.core import paths
from sentihop.core.files import read_table, write_table
from sentihop.core.parameters import read_params
from sentihop.core.plan import data_plan
from sentihop.core.records import VOCABULARY
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.vectors.store import install, open_table
from sentihop.vectors.table import build_vocabulary
from stages import ROOT

MIN_COVERAGE = 0.8


def main() -> None:
    import_spacy_without_torch()
    params = read_params()
    for name, plan in data_plan().items():
        files = sorted(paths.TOKENS.glob(f"{name}.*"))
        if plan.is_active:
            look_up(name, files, params["datasets"][name]["vectors"] or params["vectors"])
        else:
            for file in files:
                write_table(paths.VOCAB / file.name, VOCABULARY.empty_table())


def look_up(name: str, files: list[Path], source: str) -> None:
    receipt = install(source, ROOT)
    table = open_table(receipt, ROOT)
    for file in files:
        vocabulary = build_vocabulary(read_table(file), table)
        write_table(paths.VOCAB / file.name, vocabulary, origin=dict(receipt))
    words = read_table(paths.table(paths.VOCAB, name))
    coverage = np.average(words["has_vector"].to_pylist(), weights=words["count"].to_pylist())
    print(f"{name}: {receipt.name} has {coverage:.1%} of the training words.", file=sys.stderr)
    if coverage < MIN_COVERAGE:
        advice = f"Set datasets.{name}.vectors to a file of vectors for its language."
        print(f"warning: that is too few for good models. {advice}", file=sys.stderr)
