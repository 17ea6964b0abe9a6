"""Our variants and other systems on one test set, scored by the report's own code."""

from collections.abc import Mapping
from contextlib import chdir
from dataclasses import dataclass

from sentihop.core.records import Example
from sentihop.corpus.options import ReadOptions
from sentihop.report.compare.checkout import ENCODER, Checkout
from sentihop.report.compare.matching import Matcher, loose
from sentihop.report.compare.outside_runs import OutsideRun, is_flawless, outside_runs
from sentihop.report.compare.predictions import OPTION, PredictionFile, read_predictions
from sentihop.report.compare.systems import Systems
from sentihop.report.titles import failures
from sentihop.scoring import claims, summary
from sentihop.scoring.label_map import LabelMap
from sentihop.scoring.results import Results
from sentihop.scoring.scoreboard import results_of
from sentihop.scoring.scores import Scores


@dataclass(frozen=True)
class ComparedSystems:
    results: Results
    test: list[Example]
    scores: Scores  # a row for each system, their slices, and the comparisons
    outside: list[OutsideRun]
    warnings: list[str]


def compare_systems(
    checkout: Checkout,
    systems: Systems,
    dataset: str | None,
    reading: ReadOptions,
    columns: Mapping[str, str],
    label_map: LabelMap,
) -> ComparedSystems:
    """Compare the first system with each other one, or a lone one with every trained variant."""
    if dataset:
        checkout.dataset(dataset)  # before any file is read
    files = {
        name: [read_predictions(path, reading, columns.get(name)) for path in paths]
        for name, paths in systems.items()
    }
    dataset = checkout.dataset(dataset, None if dataset else _fitting(checkout, files))
    if len(files) == 1:
        files |= {variant: [] for variant in checkout.trained(dataset) if variant not in files}

    with chdir(checkout.root):
        results = results_of(dataset, [])
    test, outside = checkout.examples(dataset), []
    matcher = Matcher(test, checkout.conflicts(dataset))
    for name, its_files in files.items():
        theirs = list(outside_runs(name, its_files, matcher, results.labels, label_map))
        outside += theirs
        records = [run.record(dataset, is_shown=run is theirs[0]) for run in theirs]
        results.runs.extend(records if its_files else checkout.runs(dataset, name))

    rows = summary.score_rows(results)
    rankings = claims.rank(rows, results.outcomes, best=rows[0].name)
    scores = Scores(rows=rows, rankings=rankings, slices=summary.score_slices(results))
    warnings = [
        f"{run.file.name}: the column {run.file.column!r} is right in every row. If it holds the "
        f"gold labels, name the predictions with {OPTION}."
        for run in outside
        if is_flawless(run, test)
    ]
    warnings += [
        f"{row.name} is compared with no other system{failures(row)}."
        for row in rows
        if row.failed_runs
    ]
    if files.get(ENCODER) == [] and (changes := checkout.why_encoder_is_stale(dataset)):
        warnings.append(f"The runs of {ENCODER} are stale: {'; '.join(changes)}.")
    if len(rows) == 1:
        warnings.append(f"There is nothing to compare with. `dvc repro` trains on {dataset}.")
    return ComparedSystems(results, test, scores, outside, list(dict.fromkeys(warnings)))


def _fitting(checkout: Checkout, files: dict[str, list[PredictionFile]]) -> list[str]:
    """The datasets with most of the files' texts; without files, those that have the variants."""
    runs = [run for given in files.values() for file in given for run in file.runs.values()]
    if not runs:
        return [d for d in checkout.datasets() if files.keys() <= checkout.trained(d).keys()]
    texts = set(map(loose, {guess.text for run in runs for guess in run}))
    shared = {
        dataset: len(texts & {loose(example.text) for example in checkout.examples(dataset)})
        for dataset in checkout.datasets()
    }
    return [dataset for dataset, amount in shared.items() if amount == max(shared.values())]
