"""Training each step, and then picking by the test set as a paper without validation might.

Nothing here is saved as a model, and only the report's account of the gap reads these runs.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from sentihop.core.errors import SentihopError
from sentihop.core.progress import say
from sentihop.core.records import RunRecord
from sentihop.models.base.model import TrainingData
from sentihop.studies.gap.steps import GapSettings, Step
from sentihop.training.dataset import Dataset
from sentihop.training.folds import picked_answers
from sentihop.training.parallel import run_all
from sentihop.training.run import DIVERGED_LOSS, Plan

Answers = np.ndarray  # [epoch, test example]: the predicted label's index


def study(
    steps: Sequence[Step], plans_of: Callable[..., list[Plan]], settings: GapSettings, title: str
) -> list[RunRecord]:
    """`plans_of(**changes)` gives a plan for each seed."""

    def train(step: Step, hops: int) -> list[Answers]:
        work = picked_answers if step is steps[0] else answers_by_epoch
        plans = plans_of(hops=hops, **step.changes)
        runs = run_all(work, step.dataset, plans, f"{title}, {step.name}, {hops} hops")
        return [np.atleast_2d(run) for run in runs]

    def record(name: str, hops: int, seed: int, answers: np.ndarray) -> RunRecord:
        run = {"variant": name, "hops": hops, "seed": seed, "test_predictions": answers.tolist()}
        return run | {"labels": last.dataset.labels, "extra_data": [], "epoch": None}

    hops, last, records = settings.hops, steps[-1], []
    for step in steps:
        runs = train(step, hops)
        for seed, run in enumerate(runs):
            epoch = None if step is steps[0] else len(run)  # an earlier one if it diverged
            records.append(record(step.name, hops, seed, run[-1]) | {"epoch": epoch})
    by_hops = {hops: runs} | {n: train(last, n) for n in settings.hop_counts if n != hops}
    picked = picked_on_test(by_hops, hops, last.dataset.splits["test"].targets)
    return records + [record(*row) for row in picked]


def picked_on_test(
    by_hops: dict[int, list[Answers]], hops: int, targets: np.ndarray
) -> Iterator[tuple[str, int, int, np.ndarray]]:
    """The step, hops, seed and answers of the best epochs, then seed, and then hop count."""

    def right(answers: np.ndarray) -> int:
        return int((answers == targets).sum())

    epochs = {count: [max(run, key=right) for run in runs] for count, runs in by_hops.items()}
    seeds = {count: int(np.argmax(list(map(right, runs)))) for count, runs in epochs.items()}
    best = max(epochs, key=lambda count: right(epochs[count][seeds[count]]))
    for seed, answers in enumerate(epochs[hops]):
        yield "epoch_on_test", hops, seed, answers
    for name, count in (("seed_on_test", hops), ("hops_on_test", best)):
        yield name, count, seeds[count], epochs[count][seeds[count]]


@np.errstate(over="ignore", invalid="ignore")
def answers_by_epoch(dataset: Dataset, plan: Plan) -> Answers:
    """Without clipping a run can diverge. It then ends at the epoch before."""
    data = TrainingData(*dataset.splits["train"], len(dataset.labels), plan.seed, plan.device)
    answers: list[np.ndarray] = []
    for loss, model in plan.family.code.fit(plan.settings, data):
        if not loss < DIVERGED_LOSS:
            say(f"{plan.variant}, seed {plan.seed}: diverged in epoch {len(answers) + 1}")
            break
        answers.append(plan.family.code.predict(model, dataset.splits["test"].inputs).logits)
    if not answers:
        raise SentihopError(f"{plan.variant} diverged in the first epoch of seed {plan.seed}.")
    return np.argmax(answers, axis=2)
