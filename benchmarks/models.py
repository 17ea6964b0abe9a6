"""Each model's fast path beside plain PyTorch."""

import sys
from typing import Any

import sentihop
from benchmarks.results import record
from benchmarks.timer import run_benchmark
from benchmarks.workloads import memnet_prediction, text_to_label, training
from sentihop.core import paths
from sentihop.core.files import read_table
from sentihop.core.parameters import read_params
from sentihop.core.records import Example
from sentihop.models.base.family import family_of
from sentihop.training.run import Plan, plans
from sentihop.training.storage import load_dataset


def runs_of(variant: str, seeds: int, **changes: Any) -> list[Plan]:
    return plans(read_params(), family_of(variant), variant, seeds, **changes)


def main() -> None:
    sweep = [p for hops in range(1, 10) for p in runs_of("memnet", 1, hops=hops, epochs=1)]
    cnn_64, cnn_8 = (runs_of("cnn", 1, batch_size=size, epochs=1) for size in (64, 8))
    (nine_hops,) = runs_of("memnet", 1, hops=9)
    restaurant, mr = load_dataset("restaurant", nine_hops), load_dataset("mr", cnn_64[0])
    texts = read_table(paths.table(paths.TOKENS, "restaurant")).to_pydict()
    examples = list(map(Example, texts["text"], texts["start"], texts["end"]))
    benchmarks = {
        "memnet_sweep": training(restaurant, sweep, rounds=3),
        "cnn_train_64": training(mr, cnn_64, rounds=3),
        "cnn_train_8": training(mr, cnn_8, rounds=3),
        "lstm_train": training(restaurant, runs_of("tdlstm", 1, epochs=1), rounds=3),
        "memnet_predict": memnet_prediction(restaurant, nine_hops, rounds=3),
        "predict_vs_tokenizer": text_to_label(
            sentihop.load("models/restaurant/memnet"), examples, rounds=15
        ),
    }
    results = {}
    for name, benchmark in benchmarks.items():
        print(f"Timing {name}", file=sys.stderr)
        results[name] = run_benchmark(benchmark)
    cnns = results["cnn_train_64"], results["cnn_train_8"]
    results["cnn_train"] = min(cnns, key=lambda result: result["ratio"])
    record(results, "python -m benchmarks.models")


if __name__ == "__main__":
    main()
