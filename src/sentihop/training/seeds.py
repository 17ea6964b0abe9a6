"""Sets of runs, as rows of records.RUNS: a variant over its seeds, or a sweep over settings."""

from collections.abc import Callable, Sequence

from sentihop.core.records import ROBUSTNESS, RunRecord
from sentihop.training.dataset import Dataset
from sentihop.training.parallel import run_all
from sentihop.training.run import Plan, Run, train_run


def headline_run(dataset: Dataset, plan: Plan) -> tuple[Run, RunRecord]:
    """A run, and its row with the attention weights and the answers on ARTS."""
    run = train_run(dataset, plan)
    predict, row = plan.family.code.predict, _row(dataset, run)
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
    work: Callable[[Dataset, Plan], tuple[Run, RunRecord]] = headline_run,
) -> tuple[list[RunRecord], Run]:
    """The rows of one variant's seeds, and the run that did best on validation."""
    runs, rows = zip(*run_all(work, dataset, plans, title), strict=True)
    best = max(runs, key=lambda run: run.merit)
    for run, row in zip(runs, rows, strict=True):
        attention = row["test_attention"] if run is best else []
        row.update(bundled=run is best, test_attention=[w.ravel().tolist() for w in attention])
    return list(rows), best


def sweep_row(dataset: Dataset, plan: Plan) -> RunRecord:
    return _row(dataset, train_run(dataset, plan))


def _row(dataset: Dataset, run: Run) -> RunRecord:
    empty: RunRecord = {"robustness_predictions": [], "cv_predictions": [], "test_attention": []}
    extra = list(dataset.extra) if run.plan.family.reads_extra_data(run.plan.settings) else []
    return {"labels": dataset.labels, "extra_data": extra, "bundled": False, **run.row(), **empty}
