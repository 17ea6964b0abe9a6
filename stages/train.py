"""Train a variant on a dataset with every seed, and save the run that did best on validation."""

import sys

from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.syntax import Parser
from sentihop.training.studies import headline
from stages.files import output, read_params
from stages.runs import bundle, load_dataset, plans, write_runs


def main(name: str, variant: str) -> None:
    params = read_params()
    seeds = plans(params, variant, params["seeds"]["headline"])
    parser = None
    if getattr(seeds[0].settings, "parser", False) and params["datasets"][name]["language"] == "en":
        import_spacy_without_torch()
        parser = Parser()
    dataset = load_dataset(name, parser)
    rows, best = headline(dataset, seeds, f"{name} {variant}")
    with output(f"models/{name}/{variant}") as folder:
        bundle(params, name, dataset, best, parser).save(folder)
    write_runs("headline", name, variant, rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
