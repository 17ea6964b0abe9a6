"""Cache a dataset's words with their clamped vectors, so that training needs no full table."""

import sys

import numpy as np

from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.vector_store import Receipt, open_table
from sentihop.text.vocabulary import build_vocabulary
from stages.files import project_root, read_json, read_table, write_table

LEAST_COVERAGE = 0.8


def main(dataset: str) -> None:
    import_spacy_without_torch()
    receipt = Receipt(**read_json(f"data/vectors/{dataset}.json"))
    tokens = read_table(f"data/tokens/{dataset}.parquet")
    vocabulary = build_vocabulary(tokens, open_table(receipt, project_root()))
    write_table(f"data/vocab/{dataset}.parquet", vocabulary)
    coverage = np.average(vocabulary["has_vector"], weights=vocabulary["count"])
    print(f"{receipt.name} has {coverage:.1%} of the training words.", file=sys.stderr)
    if coverage < LEAST_COVERAGE:
        advice = f"Set datasets.{dataset}.vectors to a file of vectors for its language."
        print(f"warning: that is too few for good models. {advice}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
