"""Fetch the published corpora of opinions, and write a table of each."""

import pyarrow as pa

from sentihop.core.files import write_table
from sentihop.core.records import OPINIONS
from sentihop.reviews.training import paths
from sentihop.reviews.training.corpora import CORPORA, read_corpora
from stages import ROOT


def main(model: str) -> None:
    for name, rows in read_corpora(ROOT).items():
        table = pa.Table.from_pylist(rows, OPINIONS)
        write_table(paths.corpus(model, name), table, CORPORA[name].language)
