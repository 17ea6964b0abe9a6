"""Cut each example into words, and find its aspect among them."""

import sys

import pyarrow as pa

from sentihop.records import TOKENS, Example
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.tokenizer import Tokenizer
from stages.files import read_params, read_table, write_table


def main(dataset: str) -> None:
    import_spacy_without_torch()
    tokenizer = Tokenizer(read_params()["datasets"][dataset]["language"])
    columns = read_table(f"data/split/{dataset}.parquet").to_pydict()
    sequences = tokenizer(list(map(Example, columns["text"], columns["start"], columns["end"])))
    columns["words"] = [sequences.words_of(row) for row in range(len(sequences))]
    columns["aspect_start"], columns["aspect_end"] = sequences.aspect_start, sequences.aspect_end
    write_table(f"data/tokens/{dataset}.parquet", pa.table(columns, schema=TOKENS))


if __name__ == "__main__":
    main(*sys.argv[1:])
