"""Which results the parameters name. A glob would also find those of stages that are gone."""

from typing import Any

FAMILIES = {
    "aspect_datasets": ("majority", "svm", "lstm", "context_avg", "memnet", "compact"),
    "sentence_datasets": ("majority", "cnn"),
}


def dataset_names(params: dict[str, Any]) -> list[str]:
    return [name for task in FAMILIES for name in params[task]]


def headline_variants(dataset: str, params: dict[str, Any]) -> list[str]:
    return [
        variant
        for task, families in FAMILIES.items()
        if dataset in params[task]
        for family in families
        for variant in params["variants"][family]
    ]


def headline_files(dataset: str, params: dict[str, Any]) -> list[str]:
    return [f"results/headline/{dataset}/{v}.parquet" for v in headline_variants(dataset, params)]


def run_files(dataset: str, params: dict[str, Any]) -> list[str]:
    """The headline runs on a dataset, then those of its sweeps."""
    studies = params["studies"]
    swept = {"hops": ["memnet"], "location": studies["location"]["variants"], "cnn_grid": ["cnn"]}
    return headline_files(dataset, params) + [
        f"results/{study}/{dataset}/{variant}.parquet"
        for study, variants in swept.items()
        if dataset in studies[study]["datasets"]
        for variant in variants
    ]
