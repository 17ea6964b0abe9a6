"""Train `compact` whole, and then without each of its parts in turn."""

import sys

from sentihop.models.compact.settings import WITHOUT
from stages.files import read_params, write_json
from stages.hashes import OPTIONAL, hashes_of
from stages.runs import plans, write_runs
from stages.train_compact import VARIANT, train

SOURCES = ["params.yaml:compact", "data/training_code.sha256"]
SOURCES += [f"src/sentihop/models/{folder}" for folder in ("compact", "parts", "svm")]


def main(name: str) -> None:
    params, rows = read_params(), []
    for part in (None, *WITHOUT):
        variant = f"{VARIANT}_without_{part}" if part else VARIANT
        seeds = plans(params, VARIANT, params["seeds"]["sweep"], **WITHOUT.get(part or "", {}))
        rows += [row | {"variant": variant} for row in train(name, seeds, f"{name} {variant}")[1]]
    write_runs("ablation", name, "runs", rows, OPTIONAL)
    tables = [f"data/{kind}/{name}.parquet" for kind in ("tokens", "vocab")]
    inputs = hashes_of([*SOURCES, *tables, f"data/extra/{name}/tokens.parquet"], params)
    write_json(f"{OPTIONAL}/ablation/{name}/inputs.json", inputs)


if __name__ == "__main__":
    main(*sys.argv[1:])
