"""Train a variant over a study's settings: hop counts, or the CNN's batch sizes and dropouts."""

import sys

from sentihop.training.studies import sweep
from stages.files import read_params
from stages.runs import load_dataset, plans, write_runs


def main(study: str, name: str, variant: str) -> None:
    params = read_params()
    rows = []
    if params["sweeps"]:
        studies, seeds = params["studies"], params["seeds"]["sweep"]
        hop_counts = [{"hops": hops} for hops in studies["hop_counts"]]
        grid = studies[study]["settings"] if study == "cnn_grid" else hop_counts
        runs = [plan for changes in grid for plan in plans(params, variant, seeds, **changes)]
        rows = sweep(load_dataset(name), runs, f"{name} {variant} ({study})")
    write_runs(study, name, variant, rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
