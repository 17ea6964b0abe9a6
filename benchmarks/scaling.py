"""How much longer the work takes with ten times the data."""

import shutil
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.models import runs_of
from benchmarks.results import record
from benchmarks.timer import Benchmark, Work, run_benchmark
from benchmarks.workloads import training
from sentihop.core import paths
from sentihop.core.files import read_table, write_json
from sentihop.core.plan import data_plan
from sentihop.training.storage import load_dataset
from stages import drop_conflict, extra, parse, split, tokenize, vocab

NAME = "restaurant"


def lay_out(folder: Path, copies: int) -> Path:
    """Raw files with each example so many times. A new word in each makes the vocabulary grow."""
    examples = read_table(paths.table(paths.PARSED, NAME)).to_pandas().query("split == 'train'")
    spans = zip(examples["text"], examples["start"], examples["end"], strict=True)
    examples["aspect"] = [text[start:end] for text, start, end in spans]
    rows = pd.concat([examples] * copies, ignore_index=True)
    rows["text"] += " w" + rows.index.astype(str)
    plan = dict(data_plan()[NAME].model_copy(update={"extra_data": []}))
    (raw := folder / paths.PUBLISHED / NAME / "train").mkdir(parents=True)
    rows[["text", "aspect", "start", "end", "label"]].to_csv(raw / "rows.csv", index=False)
    write_json(raw.with_name("sources.json"), {"train": "rows.csv"})
    write_json(folder / paths.DATA_PLAN, {NAME: plan})
    shutil.copy(paths.PARAMS, folder)
    return folder


def data_stages(folder: Path) -> None:
    with chdir(folder):
        for stage in (parse, drop_conflict, split, extra, tokenize, vocab):
            stage.main()


def epoch(folder: Path, variant: str) -> Work:
    with chdir(folder):
        plans = runs_of(variant, 1, epochs=1)
        return training(load_dataset(NAME, plans[0]), plans, 1).ours


def main() -> None:
    with TemporaryDirectory() as name:
        large, small = (lay_out(Path(name, str(copies)), copies) for copies in (10, 1))
        benchmark = Benchmark(partial(data_stages, large), partial(data_stages, small), rounds=3)
        results = {"scaling_data": run_benchmark(benchmark)}
        for variant in ("memnet", "tdlstm", "cnn"):
            benchmark = Benchmark(epoch(large, variant), epoch(small, variant), rounds=2)
            results[f"scaling_{variant}"] = run_benchmark(benchmark)
    record(results, "python -m benchmarks.scaling")


if __name__ == "__main__":
    main()
