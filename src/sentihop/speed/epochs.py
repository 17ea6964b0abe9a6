"""The seconds that a training epoch takes, on one thread of the CPU."""

from collections.abc import Iterator, Sequence
from statistics import median
from time import perf_counter
from typing import Any

from tqdm import tqdm

from sentihop.models.base.model import Epoch, Lesson
from sentihop.models.registry import family_of
from sentihop.speed.baseline import fit_plain
from sentihop.training.dataset import Dataset
from sentihop.training.parallel import one_thread
from sentihop.training.run import Plan

EPOCHS = 3


def epoch_seconds(dataset: Dataset, plans: Sequence[Plan]) -> list[dict[str, Any]]:
    """For each plan, the median of three epochs of ours, and one epoch of the plain model."""
    lesson = Lesson(*dataset.splits["train"], len(dataset.labels), seed=0)
    rows = []
    with one_thread():
        for plan in tqdm(plans, "timing", unit="model"):
            settings = plan.settings.model_copy(update={"epochs": EPOCHS})
            ours = family_of(plan.variant).fit(settings, lesson)
            rows.append(
                {
                    "variant": plan.variant,
                    "hops": getattr(settings, "hops", None),
                    "seconds": median(_next_epoch(ours) for _ in range(EPOCHS)),
                    "seconds_plain": _next_epoch(fit_plain(plan.variant, settings, lesson)),
                }
            )
    return rows


def _next_epoch(epochs: Iterator[Epoch]) -> float:
    start = perf_counter()
    next(epochs)
    return perf_counter() - start
