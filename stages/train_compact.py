"""Train `compact` on a dataset and its extra data. `bundle_compact` then adds the extractor."""

import sys
from dataclasses import replace

from sentihop.training.dataset import Dataset
from sentihop.training.run import Plan, Run
from sentihop.training.studies import Row, headline
from stages.files import output, read_params, read_table
from stages.runs import bundle, load_dataset, plans, write_runs

VARIANT = "compact"


def train(name: str, seeds: list[Plan], title: str) -> tuple[Dataset, list[Row], Run]:
    """The rows name the extra data, if the network read any."""
    dataset, settings = load_dataset(name), seeds[0].settings.model_dump()
    tables = [read_table(f"data/extra/{name}/{kind}.parquet") for kind in ("tokens", "vocab")]
    is_read = len(tables[0]) and settings["extra_examples"] and settings["svm_share"] < 1
    extra = (
        Dataset.from_tables(tables[0], tables[1], labels=dataset.labels).splits if is_read else {}
    )
    rows, best = headline(replace(dataset, extra=list(extra.values())), seeds, title)
    return dataset, [row | {"extra_data": list(extra)} for row in rows], best


def main(name: str) -> None:
    params = read_params()
    seeds = plans(params, VARIANT, params["seeds"]["headline"])
    dataset, rows, best = train(name, seeds, f"{name} {VARIANT}")
    with output(f"data/trained/{name}/{VARIANT}") as folder:
        bundle(params, name, dataset, best).save(folder)
    write_runs("headline", name, VARIANT, rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
