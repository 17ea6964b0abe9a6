"""From the runs on a dataset to its scores: of each run, each row and each slice."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean, stdev
from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix

from sentihop.records import ROBUSTNESS, SPLITS
from sentihop.scoring import metrics
from sentihop.scoring.results import Results, Run, bundled, picked
from sentihop.scoring.scores import Confusion, Dataset, Row, Slice
from sentihop.scoring.significance import interval
from sentihop.scoring.slices import PAPERS_SLICES, UNION, find_slices

SETTINGS = ("study", "dataset", "variant", "seed", "hops", "batch_size", "dropout")
MEASURES = (
    "accuracy",
    "macro_f1",
    "accuracy_test_picked",
    "validation_accuracy",
    "loss",
    "epoch",
    "calibration_error",
    "calibration_error_raw",
    "ars",
    "robustness_accuracy",
)


def describe(
    results: Results, notes: Mapping[str, Any], conflicts: dict[str, int], vectors: str
) -> Dataset:
    counts = {split: Counter(results.split(split)["label"]) for split in SPLITS}
    labels = results.labels
    seen = {*results.split("train")["text"], *results.split("validation")["text"]}
    return Dataset(
        name=results.name,
        sample=notes["sample"],
        has_aspects=bool(results.test["start"].notna().any()),
        language=results.language,
        vectors=vectors,
        labels=labels,
        counts={split: {label: counts[split][label] for label in labels} for split in SPLITS},
        conflicts=conflicts,
        skipped=notes["skipped"],
        repaired=notes["repaired"],
        shared_sentences=len(seen.intersection(results.test["text"])),
    )


def score_run(results: Results, run: Run) -> dict[str, Any]:
    """The run's `SETTINGS`, `MEASURES` and extra data, with None where one does not apply."""
    right = results.right(run)
    loss = picked(run, "test_loss") if run["test_loss"] else None
    score = {key: run[key] for key in SETTINGS} | {
        "accuracy": 100 * float(right.mean()),
        "macro_f1": metrics.macro_f1(*results.answers(run)),
        "accuracy_test_picked": 100 * max(run["test_accuracy"]),
        "validation_accuracy": 100 * picked(run, "validation_accuracy"),
        "loss": loss if loss is not None and np.isfinite(loss) else None,
        "epoch": run["epoch"],
        "calibration_error": metrics.calibration_error(right, run["test_confidence"]),
        "calibration_error_raw": metrics.calibration_error(right, run["test_confidence_raw"]),
        "extra_data": run["extra_data"] or [],
        "ars": None,
        "robustness_accuracy": None,
    }
    if run["robustness_predictions"]:
        robust = results.right(run, ROBUSTNESS)
        score["ars"] = metrics.aspect_robustness(robust, results.rewordings)
        score["robustness_accuracy"] = 100 * float(robust.mean())
    return score


def score_row(results: Results, name: str, runs: list[dict[str, Any]]) -> Row:
    """Average what `score_run` gave for the runs of one row."""
    columns = {key: [run[key] for run in runs] for key in MEASURES}
    means = {key: None if None in values else fmean(values) for key, values in columns.items()}
    low, high = interval(results.outcomes[name])
    spread = stdev(columns["accuracy"]) if len(runs) > 1 else None
    own = {"name": name, "seeds": len(runs), "low": low, "high": high, "seed_deviation": spread}
    return Row.model_validate(runs[0] | means | own)


def score_slices(results: Results) -> list[Slice]:
    """Each headline variant on each slice, and on the union of those that the paper names."""
    masks = find_slices(results.test, results.language)
    if named := [masks[name] for name in PAPERS_SLICES if name in masks]:
        masks[UNION] = np.logical_or.reduce(named)
    slices = []
    for variant in results.headline:
        whole = results.outcomes[variant]
        errors = int((~whole.correct).sum())
        for name, mask in masks.items():
            part = replace(whole, correct=whole.correct[:, mask], sentences=whole.sentences[mask])
            low, high = interval(part)
            slices.append(
                Slice(
                    dataset=results.name,
                    variant=variant,
                    name=name,
                    examples=int(mask.sum()),
                    accuracy=part.accuracy,
                    low=low,
                    high=high,
                    share_of_errors=100 * int((~part.correct).sum()) / errors if errors else None,
                )
            )
    return slices


def confusion(results: Results) -> list[Confusion]:
    labels, cells = results.labels, []
    for variant, runs in results.headline.items():
        matrix = confusion_matrix(*results.answers(bundled(runs)), labels=range(len(labels)))
        cells += [
            Confusion(
                dataset=results.name,
                variant=variant,
                expected=labels[row],
                predicted=labels[column],
                count=int(count),
            )
            for (row, column), count in np.ndenumerate(matrix)
        ]
    return cells
