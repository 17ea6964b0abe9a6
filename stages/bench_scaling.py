"""`make bench`, second part: how much longer the work takes with ten times the data."""

import shutil
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from tabulate import tabulate

from sentihop.speed.race import Race, Work, run_race
from sentihop.speed.workloads import training
from stages import drop_conflict, parse, split, tokenize, vocab
from stages.files import PARAMS, read_json, read_params, read_table, write_json
from stages.runs import load_dataset, plans

NAME = "restaurant"


def lay_out(folder: Path, copies: int) -> Path:
    """Raw files with each example so many times. A new word in each makes the vocabulary grow."""
    examples = read_table(f"data/parsed/{NAME}.parquet").to_pandas().query("split == 'train'")
    spans = zip(examples["text"], examples["start"], examples["end"], strict=True)
    examples["aspect"] = [text[start:end] for text, start, end in spans]
    rows = pd.concat([examples] * copies, ignore_index=True)
    rows["text"] += " w" + rows.index.astype(str)
    receipt = read_json(f"data/vectors/{NAME}.json")
    (raw := folder / f"data/raw/{NAME}/train").mkdir(parents=True)
    rows[["text", "aspect", "start", "end", "label"]].to_csv(raw / "rows.csv", index=False)
    shutil.copy(PARAMS, folder)
    with chdir(folder):
        write_json(f"data/raw/{NAME}/sources.json", {"train": "rows.csv"})
        write_json(f"data/vectors/{NAME}.json", receipt)
    return folder


def data_stages(folder: Path) -> None:
    with chdir(folder):
        parse.main("aspect", NAME)
        for stage in (drop_conflict, split, tokenize, vocab):
            stage.main(NAME)


def epoch(folder: Path, variant: str) -> Work:
    with chdir(folder):
        return training(load_dataset(NAME), plans(read_params(), variant, 1, epochs=1), 1).ours


def main() -> None:
    with TemporaryDirectory() as name:
        large, small = (lay_out(Path(name, str(copies)), copies) for copies in (10, 1))
        race = Race(partial(data_stages, large), partial(data_stages, small), rounds=3)
        results = {"parse to vocab": run_race(race)}
        for variant in ("memnet", "tdlstm", "cnn"):
            race = Race(epoch(large, variant), epoch(small, variant), rounds=2)
            results[f"an epoch of {variant}"] = run_race(race)
    keys = ("ratio", "low", "high", "seconds", "baseline_seconds")
    rows = [[work, *(result[key] for key in keys)] for work, result in results.items()]
    print(tabulate(rows, ["work", "ratio", "low", "high", "seconds", "with 10 times"], "github"))


if __name__ == "__main__":
    main()
