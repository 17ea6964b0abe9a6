"""Every measure of a run, declared once.

Each gets a column of runs.csv, and a mean over seeds. One that `leads` also stands in metrics.json,
in the report's tables and in `sentihop diff`.
"""

from collections.abc import Callable
from functools import partial
from math import isfinite
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from sentihop.scoring.metrics import aspect_robustness, calibration_error, macro_f1

if TYPE_CHECKING:  # `diff` reads the declarations, and needs no pandas
    from sentihop.scoring.results import ScoredRun


class Measure(NamedTuple):
    title: str
    better: Literal["higher", "lower"] | None
    of: "Callable[[ScoredRun], float | None]"  # None where it does not apply
    digits: int = 2  # in tables
    leads: bool = False


def _accuracy(right: np.ndarray | None) -> float | None:
    return None if right is None else 100 * float(right.mean())


def _test_picked(run: "ScoredRun") -> float | None:
    return 100 * max(curve) if (curve := run.record["test_accuracy"]) else None


def _loss(run: "ScoredRun") -> float | None:
    loss = run.picked("test_loss")
    return loss if loss is not None and isfinite(loss) else None


def _calibration(run: "ScoredRun", column: str = "test_confidence") -> float | None:
    return calibration_error(run.right, given) if (given := run.record[column]) else None


def _ars(run: "ScoredRun") -> float | None:
    return None if run.robust is None else aspect_robustness(run.robust, run.results.rewordings)


_raw = partial(_calibration, column="test_confidence_raw")
MEASURES = {
    "accuracy": Measure("Accuracy", "higher", lambda run: _accuracy(run.right), leads=True),
    "macro_f1": Measure("Macro-F1", "higher", lambda run: macro_f1(run.confusion), leads=True),
    "accuracy_test_picked": Measure("Picked on test (optimistic)", "higher", _test_picked),
    "validation_accuracy": Measure("Validation", "higher", lambda run: run.validation_accuracy),
    "loss": Measure("Loss", "lower", _loss),
    "epoch": Measure("Epoch", None, lambda run: run.record["epoch"], 1),
    "calibration_error": Measure("Calibration error", "lower", _calibration, 1),
    "calibration_error_raw": Measure("Before calibration", "lower", _raw, 1),
    "ars": Measure("ARS", "higher", _ars, 1),
    "robustness_accuracy": Measure("On ARTS", "higher", lambda run: _accuracy(run.robust), 1),
}


def leading() -> list[str]:
    return [name for name, measure in MEASURES.items() if measure.leads]
