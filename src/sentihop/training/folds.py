"""Cross-validation over the training file. The test split takes no part in it.

A fold's model learns from the training split's other folds, and its epoch is picked on the
validation split's other folds. So the fold that scores it has chosen nothing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sentihop.models.base.model import Split
from sentihop.training.dataset import Dataset
from sentihop.training.parallel import run_all
from sentihop.training.run import Plan, train_run

Folds = Mapping[str, Sequence[int]]  # split → the fold of each of its examples


def cross_validate(
    dataset: Dataset, folds: Folds, plans: Sequence[Plan], title: str
) -> list[list[int]]:
    """For each plan, the `cv_predictions` of records.RUNS."""
    fold_of = np.array([*folds["train"], *folds["validation"]])
    predictions = np.empty((len(plans), len(fold_of)), int)
    for fold in np.unique(fold_of):
        part = held_out(dataset, fold_of == fold)
        predictions[:, fold_of == fold] = run_all(
            picked_answers, part, plans, f"{title}, fold {fold + 1}"
        )
    return predictions.tolist()


def held_out(dataset: Dataset, is_held: np.ndarray) -> Dataset:
    """The dataset in which these of the training and validation examples are the test split."""
    inputs, targets = dataset.training_file()
    is_train = np.arange(len(is_held)) < len(dataset.splits["train"].targets)
    masks = {"train": is_train & ~is_held, "validation": ~is_train & ~is_held, "test": is_held}
    splits = {name: Split(inputs.take(np.flatnonzero(m)), targets[m]) for name, m in masks.items()}
    return replace(dataset, splits=splits)


def picked_answers(dataset: Dataset, plan: Plan) -> np.ndarray:
    """For each test example, the label's index at the epoch that validation picks."""
    return train_run(dataset, plan).test_logits.argmax(axis=1)
