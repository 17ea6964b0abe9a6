"""What scoring starts from: a dataset's examples and the runs on it, grouped into rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sentihop.core.errors import SentihopError
from sentihop.core.records import HEADLINE, ROBUSTNESS, RunRecord
from sentihop.scoring.metrics import confusion_matrix
from sentihop.scoring.outcomes import CV, TEST, VALIDATION, Outcomes, identify_test_set
from sentihop.text.same_text import text_key

Codes = NDArray[np.intp]

NO_ANSWER = "(No answer)"  # of an outside system. Labels are in lower case, so it is always wrong.

# The settings that tell the rows of a sweep apart.
_SWEPT = {
    **{study: ["hops"] for study in ("hops", "location", "gap")},
    "cnn_grid": ["batch_size", "dropout"],
}


def row_name(run: RunRecord) -> str:
    """`memnet` for a headline run, `hops/memnet/hops=7` for a run of a sweep."""
    if run["study"] == HEADLINE:
        return run["variant"]
    settings = ",".join(f"{key}={run[key]}" for key in _SWEPT[run["study"]])
    return f"{run['study']}/{run['variant']}/{settings}"


def picked(run: RunRecord, column: str) -> float | None:
    """The value of a per-epoch column at the epoch that was picked on validation, if it has one."""
    curve, epoch = run[column] or [], run["epoch"]
    return curve[epoch - 1] if epoch and epoch <= len(curve) else None


def has_answers(run: RunRecord, split: str) -> bool:
    return bool(run.get(f"{split}_predictions"))


def bundled(runs: Iterable[RunRecord]) -> RunRecord:
    """The headline run that was saved, as the best on validation."""
    return next(run for run in runs if run["bundled"])


@dataclass(frozen=True, eq=False)
class Results:
    """One dataset with every run on it."""

    name: str
    language: str
    examples: pd.DataFrame  # its tokens table
    runs: list[RunRecord]

    def split(self, name: str) -> pd.DataFrame:
        """Its examples, in the order of a run's predictions."""
        if name == CV:
            return pd.concat([self.split("train"), self.split(VALIDATION)])
        return self.examples[self.examples["split"] == name]

    @cached_property
    def test(self) -> pd.DataFrame:
        return self.split("test")

    @cached_property
    def rewordings(self) -> Codes:
        """For each robustness example, the number of the test example that it rewords."""
        return pd.factorize(self.split(ROBUSTNESS)["group"])[0]

    @cached_property
    def rows(self) -> dict[str, list[RunRecord]]:
        """The runs that differ only in their seed, by the name of their row."""
        rows: dict[str, list[RunRecord]] = {}
        for run in self.runs:
            rows.setdefault(row_name(run), []).append(run)
        return rows

    @property
    def headline(self) -> dict[str, list[RunRecord]]:
        return {name: runs for name, runs in self.rows.items() if runs[0]["study"] == HEADLINE}

    @cached_property
    def outcomes(self) -> dict[str, Outcomes]:
        return self.outcomes_on(TEST)

    @cached_property
    def labels(self) -> list[str]:
        return sorted(self.examples["label"].unique())

    def answers(self, run: RunRecord, split: str = "test") -> tuple[Codes, Codes]:
        """The expected and the predicted label of each example, as indices into `labels`."""
        expected, predictions = self._expected[split], run[f"{split}_predictions"]
        if len(predictions) != len(expected):
            raise SentihopError(
                f"{self.name}: {row_name(run)} has {len(predictions)} predictions for the "
                f"{len(expected)} examples of the {split} split, so it was trained on other data. "
                "Run `dvc repro` to train it again."
            )
        return expected, self._codes(run["labels"])[predictions]

    def right(self, run: RunRecord, split: str = "test") -> NDArray[np.bool_]:
        expected, predicted = self.answers(run, split)
        return expected == predicted

    def confusion(self, run: RunRecord, split: str = "test") -> np.ndarray:
        """[expected, predicted], with a last column for NO_ANSWER."""
        return confusion_matrix(*self.answers(run, split), len(self.labels) + 1)[:-1]

    def outcomes_on(self, split: str) -> dict[str, Outcomes]:
        """Which examples each run got right, for the rows that were scored on the split."""
        rows = {name: runs for name, runs in self.rows.items() if has_answers(runs[0], split)}
        if not rows:
            return {}
        examples = self.split(split)
        # Folds hold out the spellings of one text together, so these count as one sentence.
        texts = examples["text"].map(text_key) if split == CV else examples["text"]
        bounds = examples[["start", "end"]].astype(object)
        spans = bounds.where(bounds.notna(), None).itertuples(index=False, name=None)
        digest, sentences = identify_test_set(texts, spans, examples["label"])
        right = {name: np.array([self.right(run, split) for run in rows[name]]) for name in rows}
        seeds = {name: tuple(run["seed"] for run in runs) for name, runs in rows.items()}
        return {name: Outcomes(right[name], seeds[name], sentences, digest) for name in rows}

    @cached_property
    def _expected(self) -> dict[str, Codes]:
        splits = (TEST, VALIDATION, CV, ROBUSTNESS)
        return {split: self._codes(self.split(split)["label"]) for split in splits}

    def _codes(self, labels: Iterable[str]) -> Codes:
        known = [*self.labels, NO_ANSWER]
        return np.array([known.index(label) for label in labels], dtype=np.intp)


class ScoredRun(NamedTuple):
    """What a measure is computed from: one run, beside the right answers of the measure's split."""

    results: Results
    record: RunRecord
    split: str

    @property
    def right(self) -> NDArray[np.bool_]:
        return self.results.right(self.record, self.split)

    @property
    def confusion(self) -> np.ndarray:
        return self.results.confusion(self.record, self.split)[:, :-1]

    def picked(self, column: str) -> float | None:
        return picked(self.record, column)
