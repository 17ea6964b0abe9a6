"""Train the light extractor with every seed, and save the run that did best on validation."""

import sys

import pyarrow as pa

from sentihop.extraction.annotations import by_split
from sentihop.extraction.runs import train_extractors
from sentihop.inference.bundle import Bundle, Config, TokenizerSettings
from sentihop.models.base.tagging import TAGS
from sentihop.models.registry import EXTRACTOR
from sentihop.records import FOUND
from sentihop.text.vector_store import Receipt, open_table
from stages.files import output, project_root, read_json, read_params, read_table, write_table
from stages.runs import plans


def main(name: str) -> None:
    params, receipt = read_params(), Receipt(**read_json(f"data/vectors/{name}.json"))
    annotations = read_table(f"data/annotations/{name}.parquet")
    splits = by_split(annotations)
    seeds = plans(params, EXTRACTOR, params["seeds"]["headline"])
    runs = train_extractors(splits, open_table(receipt, project_root()), seeds, f"{name} extractor")
    best = max(runs, key=lambda run: run.merit)
    config = Config(
        dataset=name,
        variant=EXTRACTOR,
        task="extraction",
        labels=TAGS,
        tokenizer=TokenizerSettings(language=params["datasets"][name]["language"]),
        vectors=receipt,
        parser=None,
        temperature=1.0,
        seed=best.seed,
        epoch=best.model.settings.epochs,
    )
    with output(f"models/{name}/{EXTRACTOR}") as folder:
        Bundle(config, best.model).save(folder)
    found = pa.Table.from_pylist([run.row for run in runs], FOUND)
    write_table(f"results/extraction/{name}/found.parquet", found)
    write_table(
        f"results/extraction/{name}/expected.parquet", annotations.drop_columns("sentences")
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
