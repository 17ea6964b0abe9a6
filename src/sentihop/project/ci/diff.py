"""What changed between two revisions of a project, and whether it is more than noise."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dvc.utils.flatten import flatten

from sentihop.scoring.measures import ACCURACY, leading
from sentihop.scoring.outcomes import CV, TEST, VALIDATION, AllOutcomes, Outcomes, is_sweep
from sentihop.scoring.significance import Difference, Judgement, Verdict, compare, judge


@dataclass(frozen=True)
class Revision:
    """One side of a diff."""

    name: str
    params: Mapping[str, Any] | None
    outcomes_path: str
    outcomes: Mapping[str, AllOutcomes] = field(default_factory=dict)  # by split, if it has reports
    metrics: Mapping[str, Mapping[str, Mapping[str, float]]] = field(default_factory=dict)
    stale: Mapping[str, list[str]] = field(default_factory=dict)  # what changed → its stages
    failed: Mapping[tuple[str, str], int] = field(default_factory=dict)  # runs, by dataset and row


@dataclass
class RowChange:
    """A variant, or a sweep's setting, on a dataset's split. A side that lacks the row is None."""

    dataset: str
    name: str
    split: str
    old: Outcomes | None
    new: Outcomes | None
    measures: dict[str, tuple[float, float]]  # old and new, of the leading ones but accuracy
    failed_runs: list[int]  # old and new: how many learned nothing
    judgement: Judgement | None = None  # of rows that changed

    @property
    def status(self) -> str:
        if self.old is None:
            return "added"
        if self.new is None:
            return "removed"
        if self.old.test_hash != self.new.test_hash:
            return "not comparable"
        return "unchanged" if self.old == self.new else "changed"

    @property
    def verdict(self) -> str:
        return self.judgement.verdict if self.judgement else self.status


class Diff:
    """Each row is compared on test, and also in cross-validation or else on validation."""

    def __init__(self, base: Revision, head: Revision) -> None:
        self.base, self.head = base, head
        self.parameters = _changed_parameters(base, head)
        self.rows: list[RowChange] = []
        for key in dict.fromkeys(_row_keys(head) + _row_keys(base)):
            test, *others = (self._row(*key, split) for split in (TEST, CV, VALIDATION))
            # A split serves if it has the row on each side that has the row at all.
            sides = (test.old is None, test.new is None)
            serving = [row for row in others if (row.old is None, row.new is None) == sides]
            self.rows += [test, *serving[:1]]
        self._judge()

    def on(self, split: str) -> list[RowChange]:
        return [row for row in self.rows if row.split == split]

    @property
    def is_regression(self) -> bool:
        return any(row.verdict == Verdict.WORSE for row in self.on(TEST))

    def _row(self, dataset: str, name: str, split: str) -> RowChange:
        sides = (self.base, self.head)
        old, new = (side.outcomes.get(split, {}).get(dataset, {}).get(name) for side in sides)
        then, now = (side.metrics.get(dataset, {}).get(name, {}) for side in sides)
        shared = (then.keys() & now.keys()) - {ACCURACY[split]}
        measures = {key: (then[key], now[key]) for key in leading(split) if key in shared}
        failed_runs = [side.failed.get((dataset, name), 0) for side in sides]
        return RowChange(dataset, name, split, old, new, measures, failed_runs)

    def _judge(self) -> None:
        """On each split, headline rows and sweep rows are two families for Holm's correction.

        So dozens of three-seed sweep rows cannot hide a drop in a headline row.
        """
        families: dict[tuple[str, bool], dict[int, Difference]] = defaultdict(dict)
        for index, row in enumerate(self.rows):
            if row.old and row.new and row.status == "changed":
                families[row.split, is_sweep(row.name)][index] = compare(row.old, row.new)
        for family in families.values():
            for index, judgement in judge(family).items():
                self.rows[index].judgement = judgement


def diff_as_json(diff: Diff) -> str:
    others = [row for row in diff.rows if row.split != TEST]
    content = {
        "stale": bool(diff.base.stale or diff.head.stale),
        "base": _side_as_json(diff.base),
        "head": _side_as_json(diff.head),
        "regression": diff.is_regression,
        "parameters": diff.parameters,
        "validation": [{"split": row.split, **_row_as_json(row)} for row in others],
        "rows": [_row_as_json(row) for row in diff.on(TEST)],
    }
    return json.dumps(content, indent=2, ensure_ascii=False, default=str)


def _side_as_json(side: Revision) -> dict[str, Any]:
    stale = [{"reason": reason, "stages": stages} for reason, stages in side.stale.items()]
    return {"name": side.name, "has_reports": bool(side.outcomes), "stale": stale}


def _row_as_json(row: RowChange) -> dict[str, Any]:
    return {
        "dataset": row.dataset,
        "row": row.name,
        "sweep": is_sweep(row.name),
        "status": row.status,
        "old": row.old and row.old.accuracy,
        "new": row.new and row.new.accuracy,
        "learned_nothing": dict(zip(("old", "new"), row.failed_runs, strict=True)),
        "measures": {name: {"old": old, "new": new} for name, (old, new) in row.measures.items()},
        **(vars(row.judgement) if row.judgement else {}),
    }


def _row_keys(side: Revision) -> list[tuple[str, str]]:
    return [(data, name) for data, rows in side.outcomes.get(TEST, {}).items() for name in rows]


def _changed_parameters(base: Revision, head: Revision) -> dict[str, dict[str, Any]]:
    """The "old" and the "new" value, if there is one, by the key that `dvc exp run -S` takes."""
    if base.params is None or head.params is None:
        return {}
    sides, changed = {"old": flatten(base.params), "new": flatten(head.params)}, {}
    for key in sides["new"] | sides["old"]:
        values = {side: params[key] for side, params in sides.items() if key in params}
        if len(values) == 1 or repr(values["old"]) != repr(values["new"]):  # since 1 == True
            changed[str(key)] = values
    return changed
