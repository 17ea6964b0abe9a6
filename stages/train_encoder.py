"""Fine-tune the encoder with every seed, carrying on from any checkpoints of the same inputs."""

import json
import shutil
import sys
from dataclasses import replace
from functools import partial
from hashlib import sha256

import pyarrow as pa

from sentihop.extraction.annotations import Annotated, by_split, found_row, sentences_of
from sentihop.models.encoder.model import tag
from sentihop.models.encoder.pretrained import pin
from sentihop.records import FOUND
from sentihop.training.dataset import Dataset
from sentihop.training.run import Plan, Run
from sentihop.training.studies import Row, headline, headline_run
from stages.files import output, project_root, read_params, read_table, write_json, write_table
from stages.hashes import OPTIONAL, hashes_of
from stages.runs import bundle, plans, write_runs

VARIANT = "encoder"
SOURCES = ("params.yaml:encoder", "src/sentihop/models/encoder", "data/training_code.sha256")


def main(task: str, name: str) -> None:
    params = read_params()
    pinned = pin(params[VARIANT]["pretrained"], project_root())
    tables = [f"data/tokens/{name}.parquet"]
    dataset, texts = Dataset.from_tables(read_table(tables[0]), None), {}
    if task == "aspect":
        tables.append(f"data/annotations/{name}.parquet")
        texts = by_split(read_table(tables[1]))
        dataset = replace(dataset, sentences=sentences_of(texts["train"]))
    inputs = hashes_of([*SOURCES, *tables], params)
    key = sha256(json.dumps([inputs, pinned.name]).encode()).hexdigest()[:12]
    checkpoints = project_root().resolve() / "checkpoints" / f"{name}-{key}"
    seeds = [
        plan._replace(checkpoints=checkpoints / f"seed-{plan.seed}")
        for plan in plans(params, VARIANT, params["seeds"][VARIANT], pretrained=pinned.source)
    ]
    rows, best = headline(dataset, seeds, f"{name} {VARIANT}", partial(run_and_find, texts))

    saved = bundle(params, name, dataset, best)
    settings = saved.model.settings.model_copy(update={"pretrained": pinned.name})
    with output(f"models/{name}/{VARIANT}") as folder:
        replace(saved, model=replace(saved.model, settings=settings)).save(folder)
    rows = [row | {"extra_data": [pinned.name]} for row in rows]
    write_runs(VARIANT, name, "runs", rows, OPTIONAL)
    found = pa.Table.from_pylist([row["found"] for row in rows if texts], FOUND)
    write_table(f"{OPTIONAL}/{VARIANT}/{name}/found.parquet", found)
    write_json(f"{OPTIONAL}/{VARIANT}/{name}/inputs.json", inputs)
    shutil.rmtree(checkpoints, ignore_errors=True)


def run_and_find(texts: dict[str, list[Annotated]], data: Dataset, plan: Plan) -> tuple[Run, Row]:
    run, row = headline_run(data, plan)
    assert run.model is not None
    if texts:
        row["found"] = found_row(partial(tag, run.model, lookup=None), texts, plan.seed)
    return run, row


if __name__ == "__main__":
    main(*sys.argv[1:])
