"""`make bench`. It is not in dvc.yaml, since its figures are a machine's and no result's."""

import sys

from tabulate import tabulate

import sentihop
from sentihop.records import Example
from sentihop.speed.hardware import hardware
from sentihop.speed.race import run_race
from sentihop.speed.workloads import memnet_prediction, text_to_label, training
from stages.files import read_params, read_table, write_json
from stages.runs import load_dataset, plans

COLUMNS = ("ratio", "low", "high", "baseline_seconds", "seconds", "baseline_peak_mb", "peak_mb")


def main() -> None:
    params = read_params()
    restaurant, mr = load_dataset("restaurant"), load_dataset("mr")
    sweep = [p for hops in range(1, 10) for p in plans(params, "memnet", 3, hops=hops, epochs=1)]
    cnn_64, cnn_8 = (plans(params, "cnn", 1, batch_size=size, epochs=1) for size in (64, 8))
    (nine_hops,) = plans(params, "memnet", 1, hops=9)
    texts = read_table("data/tokens/restaurant.parquet").to_pydict()
    examples = list(map(Example, texts["text"], texts["start"], texts["end"]))
    races = {
        "memnet_sweep": training(restaurant, sweep, rounds=3),
        "cnn_train_64": training(mr, cnn_64, rounds=3),
        "cnn_train_8": training(mr, cnn_8, rounds=3),
        "lstm_train": training(restaurant, plans(params, "tdlstm", 1, epochs=1), rounds=7),
        "memnet_predict": memnet_prediction(restaurant, nine_hops, rounds=7),
        "predict_vs_tokenizer": text_to_label(
            sentihop.load("models/restaurant/memnet"), examples, rounds=15
        ),
    }
    results = {}
    for name, race in races.items():
        print(f"Timing {name}", file=sys.stderr)
        results[name] = {**run_race(race), "hardware": hardware()}
    cnns = results["cnn_train_64"], results["cnn_train_8"]
    results["cnn_train"] = min(cnns, key=lambda result: result["ratio"])
    write_json("reports/benchmark.json", results)
    rows = [[name, *(result[key] for key in COLUMNS)] for name, result in results.items()]
    print(tabulate(rows, ["name", *(key.replace("_", " ") for key in COLUMNS)], "github"))
    print(f"\nOne thread of {hardware()}")


if __name__ == "__main__":
    main()
