"""Scoring a model on a labelled file, in constant memory."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from sentihop.answers import Evaluation
from sentihop.core.errors import SentihopError
from sentihop.core.records import CONFLICT
from sentihop.formats.input_file import name_of
from sentihop.formats.options import ReadOptions
from sentihop.formats.read import stream_rows
from sentihop.formats.rows import Row, RowStream
from sentihop.predict.rows import Tally, check_task, predict_rows
from sentihop.predict.scorer import Scorer
from sentihop.scoring.label_map import OPTION, LabelMap, labels_by_spelling
from sentihop.scoring.metrics import macro_f1

NO_LABEL = "the label is empty"
IS_CONFLICT = f"the label is {CONFLICT}"
MAPPED_TO_NONE = "the label map leaves its label out"


def evaluate_file(
    scorer: Scorer,
    path: Path,
    options: ReadOptions,
    tally: Tally,
    label_map: LabelMap | None = None,
) -> Evaluation:
    labels, name = scorer.config.labels, name_of(path)
    known = labels_by_spelling(labels, label_map or {})
    pairs: Counter[tuple[str | None, str | None]] = Counter()
    left_out: Counter[str] = Counter()
    with stream_rows(path, options) as rows:
        check_task(scorer, rows, name)
        labelled = replace(rows, rows=_labelled(rows, labels, known, name))
        for batch in predict_rows(scorer, labelled, tally):
            pairs.update((row.example.label, answer.label) for row, answer in batch if row.example)
            left_out.update(row.reason for row, _ in batch if row.reason)
    if not pairs:
        why = "; ".join(tally.remarks()) or "it has no rows"
        raise SentihopError(f"{name} has nothing to score: {why}. Give labelled examples.")

    confusion = {given: {said: pairs[given, said] for said in labels} for given in labels}
    counts = np.array([list(row.values()) for row in confusion.values()])
    return Evaluation(
        examples=pairs.total(),
        accuracy=100 * float(counts.trace() / counts.sum()),
        macro_f1=macro_f1(counts),
        confusion=confusion,
        left_out=dict(left_out),
    )


def _labelled(rows: RowStream, labels: list[str], known: LabelMap, name: str) -> Iterator[Row]:
    """The rows, with a reason in place of each example that has no label to be scored against."""
    if "label" not in rows.roles:
        raise SentihopError(
            f"{name} has no labels to score against. Name their column with --label-column, or "
            "use `sentihop predict`."
        )
    for row in rows:
        if row.example is None:
            yield row
        elif label := known.get(row.example.label):
            yield row._replace(example=row.example._replace(label=label))
        elif row.example.label in known:
            yield row._replace(example=None, reason=MAPPED_TO_NONE)
        elif row.example.label in (None, CONFLICT):
            yield row._replace(example=None, reason=IS_CONFLICT if row.example.label else NO_LABEL)
        else:
            unknown = row.example.label
            raise SentihopError(
                f"{name}, {rows.unit} {row.line}: the model does not know the label "
                f"{unknown!r:.60}. Its labels are {', '.join(labels)}. Say which it is with "
                f'{OPTION}: "{unknown:.60}=LABEL", or "{unknown:.60}=" to leave its rows out.'
            )
