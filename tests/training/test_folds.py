"""Cross-validation and `refit`: which examples each model learns from."""

import numpy as np
import pyarrow as pa

from sentihop.core.records import TOKENS
from sentihop.models.base.model import TrainingData
from sentihop.training.dataset import Dataset
from sentihop.training.run import train_run
from sentihop.training.seeds import cross_validate, held_out
from sentihop.vectors.store import install, open_table
from sentihop.vectors.table import build_vocabulary
from tests.models import toy
from tests.parameters import plan_of
from tests.report.synthetic import corpus, example


def dataset(rows):
    tokens = pa.Table.from_pylist(rows, TOKENS)
    return Dataset.from_tables(tokens, build_vocabulary(tokens, open_table(install("sample"))))


def test_a_fold_is_neither_learned_from_nor_picks_the_epoch():
    splits = ["validation", "train", "test", "train", "validation", "train"]
    whole = dataset([example(f"w{i} tea", "tea", "ab"[i % 2], s) for i, s in enumerate(splits)])
    part = held_out(whole, np.array([False, True, False, True, False]))
    words = {
        name: [(inputs.sequences.words_of(row)[0], int(label)) for row, label in enumerate(targets)]
        for name, (inputs, targets) in part.splits.items()
    }
    assert words == {
        "train": [("w1", 1), ("w5", 1)],
        "validation": [("w4", 0)],
        "test": [("w3", 1), ("w0", 0)],
    }


def test_each_example_is_answered_by_the_model_of_the_other_folds(monkeypatch):
    monkeypatch.setenv("SENTIHOP_WORKERS", "1")
    labels = {"train": "aababb", "validation": "ab", "test": "a"}
    rows = [example("tea", "tea", label, split) for split in labels for label in labels[split]]
    folds = {"train": [0, 0, 0, 1, 1, 1], "validation": [1, 0]}
    plans = [plan_of("majority", toy.settings("majority"), seed) for seed in range(2)]
    assert cross_validate(dataset(rows), folds, plans, "toy") == [[1, 1, 1, 0, 0, 0, 0, 1]] * 2


def test_refit_trains_for_the_picked_epochs_on_both_splits_and_keeps_validation_honest():
    data = dataset(corpus(test=20))
    first, again = (
        train_run(data, plan_of("memnet", toy.settings("memnet", epochs=6, patience=1, refit=r), 0))
        for r in (False, True)
    )
    assert again.row()["validation_predictions"] == first.row()["validation_predictions"]
    assert (again.epoch, again.temperature) == (first.epoch, first.temperature)
    taught = TrainingData(*data.training_file(), classes=3, seed=0)
    toy.assert_same_arrays(
        again.model.weights, toy.trained("memnet", taught, epochs=first.epoch).weights
    )
    right = again.test_logits.argmax(axis=1) == data.splits["test"].targets
    assert again.history["test_accuracy"][again.epoch - 1] == right.mean()
