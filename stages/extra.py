"""Gather the examples of the other datasets that `compact` also learns from, with their vectors."""

import sys
from typing import Any

import pyarrow as pa

from sentihop.corpus.extra import Source, cleared, read_source
from sentihop.corpus.fetch import UnavailableError
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.sources import published_files
from sentihop.corpus.split_settings import SplitSettings
from sentihop.records import ROBUSTNESS, TOKENS
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.tokenizer import Tokenizer
from sentihop.text.vector_store import Receipt, open_table
from sentihop.text.vocabulary import build_vocabulary
from stages.files import PARAMS, project_root, read_json, read_params, read_table, write_table


def source(name: str, params: dict[str, Any]) -> Source:
    names = {role: file for role, file in params["published"][name].items() if role != ROBUSTNESS}
    try:
        files = published_files(names, project_root())
    except UnavailableError as error:
        raise UnavailableError(f"{error}\nOr take {name} out of extra_data in {PARAMS}.") from None
    given = params["datasets"][name]
    options = ReadOptions.parse(given["reading"], PARAMS, f"datasets.{name}.reading")
    settings = SplitSettings.parse(given["split"], PARAMS, f"datasets.{name}.split")
    return read_source(files, options, settings)


def main(dataset: str) -> None:
    import_spacy_without_torch()
    params = read_params()
    sources = {name: source(name, params) for name in params["extra_data"].get(dataset, [])}
    texts = read_table(f"data/split/{dataset}.sentences.parquet").to_pylist()
    held_out = [row["text"] for row in texts if row["split"] != "train"]
    labels = set(read_table(f"data/split/{dataset}.parquet")["label"].to_pylist())
    tokenizer, rows = Tokenizer(params["datasets"][dataset]["language"]), []
    for name, (examples, reasons) in cleared(sources, held_out, labels).items():
        print(f"{name}: {len(examples)} examples for {dataset}", file=sys.stderr)
        for reason, count in reasons.items():
            print(f"{name}: left out {count}: {reason}", file=sys.stderr)
        if examples:
            cut = tokenizer(examples)
            words = map(cut.words_of, range(len(cut)))
            for example, *rest in zip(
                examples, words, cut.aspect_start, cut.aspect_end, strict=True
            ):
                rows.append(dict(zip(TOKENS.names, [name, *example, *rest], strict=True)))
    tokens = pa.Table.from_pylist(rows, TOKENS)  # its column `split` names the source
    table = open_table(Receipt(**read_json(f"data/vectors/{dataset}.json")), project_root())
    write_table(f"data/extra/{dataset}/tokens.parquet", tokens)
    write_table(f"data/extra/{dataset}/vocab.parquet", build_vocabulary(tokens, table))


if __name__ == "__main__":
    main(*sys.argv[1:])
