"""The papers' own figures, from `papers.toml`. A look-up gives None where a paper has none."""

import tomllib
from pathlib import Path
from typing import Any

_FIGURES: dict[str, Any] = tomllib.loads(Path(__file__).with_name("papers.toml").read_text("utf-8"))

DATASETS = frozenset([*_FIGURES["counts"], *_FIGURES["cnn"]])


def counts(dataset: str) -> dict[str, dict[str, int]] | None:
    """Table 1, as examples by split and label."""
    return _FIGURES["counts"].get(dataset)


def accuracy(dataset: str, variant: str, hops: int | None) -> float | None:
    """Table 2, in percent."""
    return _by_variant("accuracy", dataset, variant, hops)


def best_accuracy(dataset: str) -> float | None:
    """The highest that either paper gives for the dataset, for any model."""
    figures = [
        *_FIGURES["accuracy"].get(dataset, {}).values(),
        *_FIGURES["memnet_accuracy"].get(dataset, []),
        *(setting["accuracy"] for setting in _FIGURES["cnn"].get(dataset, [])),
    ]
    return max(figures, default=None)


def best_memnet(dataset: str) -> float | None:
    """Of any number of hops."""
    return max(_FIGURES["memnet_accuracy"].get(dataset, []), default=None)


def span_f1(dataset: str) -> float | None:
    """That of the best entry of SemEval 2014, in percent."""
    return _FIGURES["span_f1"].get(dataset)


def seconds(dataset: str, variant: str, hops: int | None) -> float | None:
    """Table 3: the time of one training epoch."""
    return _by_variant("seconds", dataset, variant, hops)


def cnn(dataset: str, batch_size: int | None, dropout: float | None) -> dict[str, float]:
    """The CNN's `accuracy` and `loss` at one setting; empty if the paper did not try it."""
    for setting in _FIGURES["cnn"].get(dataset, []):
        if (setting["batch_size"], setting["dropout"]) == (batch_size, dropout):
            return setting
    return {}


def ars(dataset: str, variant: str) -> float | None:
    """The Aspect Robustness Score that Xing et al. measured, in percent."""
    return _FIGURES["ars"].get(dataset, {}).get(variant)


def _by_variant(table: str, dataset: str, variant: str, hops: int | None) -> float | None:
    if variant == "memnet":
        return dict(enumerate(_FIGURES[f"memnet_{table}"].get(dataset, []), 1)).get(hops or 0)
    return _FIGURES[table].get(dataset, {}).get(variant)
