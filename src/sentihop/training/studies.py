"""Sets of runs, as rows of records.RUNS: a variant over its seeds, or a sweep over settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sentihop.models.registry import family_of
from sentihop.records import ROBUSTNESS
from sentihop.training.dataset import Dataset
from sentihop.training.parallel import run_all
from sentihop.training.run import Plan, Run, train_run

Row = dict[str, Any]


def headline_run(dataset: Dataset, plan: Plan) -> tuple[Run, Row]:
    """A run, and its row with the attention weights and the answers on ARTS."""
    run = train_run(dataset, plan)
    predict, row = family_of(plan.variant).predict, _row(dataset, run)
    test = predict(run.model, dataset.splits["test"].inputs, explain=True)
    row["test_attention"] = test.attention or []
    if ROBUSTNESS in dataset.splits:
        logits = predict(run.model, dataset.splits[ROBUSTNESS].inputs).logits
        row["robustness_predictions"] = logits.argmax(axis=1).tolist()
    return run, row


def headline(
    dataset: Dataset,
    plans: Sequence[Plan],
    title: str,
    work: Callable[[Dataset, Plan], tuple[Run, Row]] = headline_run,
) -> tuple[list[Row], Run]:
    """The rows of one variant's seeds, and the run that did best on validation."""
    runs, rows = zip(*run_all(work, dataset, plans, title), strict=True)
    best = max(runs, key=lambda run: run.merit)
    for run, row in zip(runs, rows, strict=True):
        attention = row["test_attention"] if run is best else []
        row.update(bundled=run is best, test_attention=[w.ravel().tolist() for w in attention])
    return list(rows), best


def sweep(dataset: Dataset, plans: Sequence[Plan], title: str) -> list[Row]:
    runs = run_all(partial(train_run, keep_model=False), dataset, plans, title)
    return [_row(dataset, run) for run in runs]


def _row(dataset: Dataset, run: Run) -> Row:
    empty = {"robustness_predictions": [], "bundled": False, "test_attention": []}
    return {"labels": dataset.labels, "extra_data": [], **run.row(), **empty}
