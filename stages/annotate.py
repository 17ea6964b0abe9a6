"""Gather every text with all its aspects, cut into sentences and tagged words, for extractors."""

import sys

from sentihop.extraction.annotations import annotate
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.tokenizer import Tokenizer
from stages.files import read_params, read_table, write_table


def main(dataset: str) -> None:
    import_spacy_without_torch()
    tokenizer = Tokenizer(read_params()["datasets"][dataset]["language"])
    examples = read_table(f"data/parsed/{dataset}.parquet")
    texts = read_table(f"data/split/{dataset}.sentences.parquet")
    write_table(f"data/annotations/{dataset}.parquet", annotate(examples, texts, tokenizer))


if __name__ == "__main__":
    main(*sys.argv[1:])
