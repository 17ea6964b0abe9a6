"""Leave out the examples labelled conflict, and count them."""

import sys

import pyarrow as pa

from sentihop.corpus.conflict import drop_conflict
from sentihop.records import EXAMPLES
from stages.files import read_table, write_json, write_table


def main(dataset: str) -> None:
    kept, dropped = drop_conflict(read_table(f"data/parsed/{dataset}.parquet").to_pandas())
    write_table(f"data/filtered/{dataset}.parquet", pa.Table.from_pandas(kept, EXAMPLES))
    write_json(f"data/notes/{dataset}.conflicts.json", dropped)


if __name__ == "__main__":
    main(*sys.argv[1:])
