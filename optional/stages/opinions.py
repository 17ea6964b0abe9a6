"""Fetch the published corpora of opinions, and write a table of each."""

import pyarrow as pa

from sentihop.core.files import write_table
from sentihop.core.records import OPINIONS
from sentihop.corpus.locations import published_files
from sentihop.reviews.training import paths
from sentihop.reviews.training.corpora import CORPORA, opinion_rows
from stages import ROOT


def main(model: str) -> None:
    for name, corpus in CORPORA.items():
        rows = [
            row
            for split, names in corpus.files.items()
            for path in published_files(dict(zip(names, names, strict=True)), ROOT).values()
            for row in opinion_rows(path, split)
        ]
        write_table(
            paths.corpus(model, name), pa.Table.from_pylist(rows, OPINIONS), corpus.language
        )
