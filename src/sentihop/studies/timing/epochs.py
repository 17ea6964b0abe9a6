"""The seconds that a training epoch takes, on one thread of the CPU."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from statistics import median
from time import perf_counter
from typing import Any

from sentihop.core.progress import progress
from sentihop.core.threads import one_thread
from sentihop.models.base.model import TrainingData
from sentihop.studies.timing.plain import PLAIN
from sentihop.training.dataset import Dataset
from sentihop.training.run import Plan

EPOCHS, PLAIN_STEPS = 3, 7


def epoch_seconds(dataset: Dataset, plans: Sequence[Plan]) -> list[dict[str, Any]]:
    """For each plan, our median epoch, and the plain model's median step times its steps."""
    data = TrainingData(*dataset.splits["train"], len(dataset.labels), seed=0)
    rows = []
    with one_thread():
        for plan in progress(plans, "timing", "models"):
            settings = plan.settings.model_copy(update={"epochs": max(EPOCHS, PLAIN_STEPS)})
            values = settings.model_dump()
            step = _median_seconds(PLAIN[plan.family.name](settings, data), PLAIN_STEPS)
            rows.append(
                {
                    "variant": plan.variant,
                    "hops": values.get("hops"),
                    "seconds": _median_seconds(plan.family.code.fit(settings, data), EPOCHS),
                    "seconds_plain": step * ceil(len(data.targets) / values["batch_size"]),
                }
            )
    return rows


def _median_seconds(work: Iterator[object], times: int) -> float:
    marks = [perf_counter(), *(perf_counter() for _ in zip(range(times), work, strict=False))]
    return median(end - start for start, end in pairwise(marks))
