"""The scores as files for other programs: DVC's metrics and plots, scripts and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from sentihop.scoring import spans
from sentihop.scoring.results import Results, bundled
from sentihop.scoring.scores import Confusion, Scores
from sentihop.scoring.summary import MEASURES, SETTINGS

_FORMULA = re.compile(r"(?![+-][\d.]+$)[=+\-@\t\r]")  # a label such as -1 is only a number


def metrics(scores: Scores) -> dict[str, dict[str, dict[str, float]]]:
    return {
        dataset.name: {
            row.variant: {"accuracy": round(row.accuracy, 2), "macro_f1": round(row.macro_f1, 2)}
            for row in scores.rows_of(dataset.name)
        }
        for dataset in scores.datasets
    }


def runs_csv(runs: Iterable[Mapping[str, Any]]) -> str:
    rows = ({**run, "extra_data": " ".join(run["extra_data"])} for run in runs)
    return _csv([*SETTINGS, *MEASURES, "extra_data"], rows)


def extraction_csv(runs: Iterable[Mapping[str, Any]]) -> str:
    return _csv([*spans.SETTINGS, *spans.MEASURES], runs)


def datasets_csv(scores: Scores) -> str:
    counts = (
        {"dataset": dataset.name, "split": split, "label": label, "count": count}
        for dataset in scores.datasets
        for split, labels in dataset.counts.items()
        for label, count in labels.items()
    )
    return _csv(["dataset", "split", "label", "count"], counts)


def robustness_csv(scores: Scores) -> str:
    rows = (dict(row) for row in scores.rows if row.ars is not None)
    return _csv(["dataset", "variant", "ars"], rows)


def hops_csv(scores: Scores) -> str:
    rows = (dict(row) for row in scores.rows if row.study in ("hops", "location"))
    return _csv(["dataset", "variant", "hops", "accuracy", "low", "high"], rows)


def confusion_csv(scores: Scores) -> str:
    return _csv(list(Confusion.model_fields), map(dict, scores.confusion))


def learning_curves_csv(datasets: Iterable[Results]) -> str:
    """The bundled run of each headline variant: seeds stop at different epochs."""
    points = []
    for results in datasets:
        for variant, runs in results.headline.items():
            run = bundled(runs)
            curves = zip_longest(run["validation_accuracy"], run["train_loss"])
            points += [
                {
                    "dataset": results.name,
                    "variant": variant,
                    "epoch": epoch,
                    "validation_accuracy": 100 * accuracy,
                    "train_loss": loss,
                }
                for epoch, (accuracy, loss) in enumerate(curves, 1)
            ]
    return _csv(["dataset", "variant", "epoch", "validation_accuracy", "train_loss"], points)


def _csv(columns: Sequence[str], records: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(record[column]) for column in columns] for record in records)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "" if value != value else round(value, 4)
    if isinstance(value, str) and _FORMULA.match(value):
        return f"'{value}"  # or a spreadsheet would run it
    return value
