"""Scoring a model on a labelled file, in constant memory."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from sentihop.answers import Evaluation
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import stream_rows
from sentihop.corpus.rows import Row, RowStream
from sentihop.corpus.source import name_of
from sentihop.errors import SentihopError
from sentihop.inference.rows import Tally, check_task, predict_rows
from sentihop.inference.scorer import Scorer
from sentihop.records import CONFLICT

NO_LABEL = "the label is empty"
IS_CONFLICT = f"the label is {CONFLICT}"


def evaluate_file(scorer: Scorer, path: Path, options: ReadOptions, tally: Tally) -> Evaluation:
    labels, name = scorer.config.labels, name_of(path)
    pairs: Counter[tuple[str | None, str | None]] = Counter()
    left_out: Counter[str] = Counter()
    with stream_rows(path, options) as rows:
        check_task(scorer, rows, name)
        labelled = replace(rows, rows=_labelled(rows, labels, name))
        for batch in predict_rows(scorer, labelled, tally):
            pairs.update((row.example.label, answer.label) for row, answer in batch if row.example)
            left_out.update(row.reason for row, _ in batch if row.reason)
    if not pairs:
        why = "; ".join(tally.remarks()) or "it has no rows"
        raise SentihopError(f"{name} has nothing to score: {why}. Give labelled examples.")

    confusion = {given: {said: pairs[given, said] for said in labels} for given in labels}
    counts = np.array([list(row.values()) for row in confusion.values()])
    # F1 is 2 right / (expected + predicted). As in the report, a label that is neither has none.
    right, both = counts.diagonal(), counts.sum(axis=0) + counts.sum(axis=1)
    return Evaluation(
        examples=pairs.total(),
        accuracy=100 * float(right.sum() / counts.sum()),
        macro_f1=100 * float(np.mean(2 * right[both > 0] / both[both > 0])),
        confusion=confusion,
        left_out=dict(left_out),
    )


def _labelled(rows: RowStream, labels: list[str], name: str) -> Iterator[Row]:
    """The rows, with a reason in place of each example that has no label to be scored against."""
    if "label" not in rows.roles:
        raise SentihopError(
            f"{name} has no labels to score against. Name their column with --label-column, or "
            "use `sentihop predict`."
        )
    for row in rows:
        if row.example is None or row.example.label in labels:
            yield row
        elif row.example.label in (None, CONFLICT):
            yield row._replace(example=None, reason=IS_CONFLICT if row.example.label else NO_LABEL)
        else:
            raise SentihopError(
                f"{name}, line {row.line}: the model does not know the label "
                f"{row.example.label!r:.60}. Its labels are {', '.join(labels)}. Rename the "
                "file's labels to these, or remove the rows that have others."
            )
