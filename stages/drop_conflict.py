"""Leave out the examples labelled conflict, and count them."""

from sentihop.core import paths
from sentihop.core.files import read_table, write_json, write_rows
from sentihop.core.plan import datasets_read
from sentihop.core.records import EXAMPLES
from sentihop.corpus.split import drop_conflict


def main() -> None:
    for name in datasets_read():
        kept, dropped = drop_conflict(read_table(paths.table(paths.PARSED, name)).to_pandas())
        write_rows(paths.table(paths.FILTERED, name), kept, EXAMPLES)
        write_json(paths.notes(paths.FILTERED, name), dropped)
