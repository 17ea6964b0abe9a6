"""From the runs on a dataset to its scores: of each run, each row and each slice."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean, stdev
from typing import Any

import numpy as np

from sentihop.core.records import SPLITS, RunRecord
from sentihop.scoring.measures import MEASURES
from sentihop.scoring.results import Results, ScoredRun, bundled
from sentihop.scoring.scores import Confusion, DatasetSummary, RowScores, Slice
from sentihop.scoring.significance import interval
from sentihop.scoring.slices import PAPERS_SLICES, UNION, find_slices
from sentihop.text.same_text import text_key

SETTINGS = ("study", "dataset", "variant", "seed", "hops", "batch_size", "dropout")


def describe(
    results: Results, notes: Mapping[str, Any], conflicts: dict[str, int], vectors: str
) -> DatasetSummary:
    counts = {split: Counter(results.split(split)["label"]) for split in SPLITS}
    labels = results.labels
    seen = {text_key(t) for split in ("train", "validation") for t in results.split(split)["text"]}
    return DatasetSummary(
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
        shared_sentences=len(seen.intersection(map(text_key, results.test["text"]))),
    )


def score_run(results: Results, run: RunRecord) -> dict[str, Any]:
    """The run's `SETTINGS`, `MEASURES` and extra data."""
    scored = ScoredRun(results, run)
    measured = {name: measure.of(scored) for name, measure in MEASURES.items()}
    return {key: run[key] for key in SETTINGS} | measured | {"extra_data": run["extra_data"] or []}


def score_row(results: Results, name: str, runs: list[dict[str, Any]]) -> RowScores:
    """Average what `score_run` gave for the runs of one row."""
    columns = {key: [run[key] for run in runs] for key in MEASURES}
    means = {key: None if None in values else fmean(values) for key, values in columns.items()}
    low, high = interval(results.outcomes[name])
    spread = stdev(columns["accuracy"]) if len(runs) > 1 else None
    row = {"name": name, "seeds": len(runs), "low": low, "high": high, "seed_deviation": spread}
    if folded := results.cv_outcomes.get(name):
        row["cv_low"], row["cv_high"] = interval(folded)
    shared = {key: value for key, value in runs[0].items() if key != "seed"}
    return RowScores.model_validate(shared | means | row)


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
            share = 100 * int((~part.correct).sum()) / errors if errors else None
            score = {"accuracy": part.accuracy, "low": low, "high": high, "share_of_errors": share}
            which = {"dataset": results.name, "variant": variant, "name": name}
            slices.append(Slice.model_validate(which | score | {"examples": int(mask.sum())}))
    return slices


def confusion(results: Results) -> list[Confusion]:
    labels, cells = results.labels, []
    for variant, runs in results.headline.items():
        matrix = ScoredRun(results, bundled(runs)).confusion
        for (row, column), count in np.ndenumerate(matrix):
            cell = {"expected": labels[row], "predicted": labels[column], "count": int(count)}
            cells.append(
                Confusion.model_validate({"dataset": results.name, "variant": variant} | cell)
            )
    return cells
