"""Parse each example's dependencies, where a variant reads them. Other tables stay empty."""

from functools import cache

import pyarrow as pa

from sentihop.core import paths
from sentihop.core.files import read_table, write_table
from sentihop.core.plan import data_plan
from sentihop.core.records import HEADS
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.syntax import Parser


def main() -> None:
    parser = cache(Parser)
    for name, plan in data_plan().items():
        table, receipt = HEADS.empty_table(), None
        if plan.needs_parser:
            import_spacy_without_torch()
            heads = parser().heads(read_table(paths.table(paths.TOKENS, name))["words"].to_pylist())
            table, receipt = pa.table([heads], schema=HEADS), dict(parser().receipt)
        write_table(paths.table(paths.SYNTAX, name), table, origin=receipt)
