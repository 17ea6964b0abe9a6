"""Install a dataset's word vectors in the user's cache, and write their receipt."""

import sys

from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.vector_store import install
from stages.files import project_root, read_params, write_json


def main(dataset: str) -> None:
    import_spacy_without_torch()
    params = read_params()
    receipt = install(params["datasets"][dataset]["vectors"] or params["vectors"], project_root())
    write_json(f"data/vectors/{dataset}.json", receipt.model_dump())


if __name__ == "__main__":
    main(*sys.argv[1:])
