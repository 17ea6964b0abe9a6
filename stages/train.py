"""Train a variant on a dataset with every seed, and save the run that did best on validation."""

import sys

from sentihop.core import paths
from sentihop.core.records import HEADLINE
from sentihop.models.base.family import family_named
from sentihop.training.run import plans
from sentihop.training.storage import load_dataset, save_run, save_runs
from sentihop.training.studies import headline
from stages import read_params


def main(family: str, name: str, variant: str) -> None:
    params = read_params()
    seeds = plans(params, family_named(family), variant, params["seeds"]["headline"])
    dataset = load_dataset(name, seeds[0])
    records, best = headline(dataset, seeds, f"{name} {variant}")
    save_run(name, dataset, best)
    save_runs(paths.headline_runs(name, variant), HEADLINE, name, records)


if __name__ == "__main__":
    main(*sys.argv[1:])
