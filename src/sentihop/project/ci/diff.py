"""What changed between two revisions of a project, and whether it is more than noise."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sentihop.scoring.measures import ACCURACY, leading
from sentihop.scoring.outcomes import CV, TEST, VALIDATION, AllOutcomes, Outcomes, is_sweep
from sentihop.scoring.significance import Difference, Judgement, Verdict, compare, judge


@dataclass(frozen=True)
class Revision:
    """One side of a diff. A file that the revision lacks is None."""

    name: str
    params: Mapping[str, Any] | None
    outcomes: AllOutcomes | None  # on the test split
    outcomes_path: str
    metrics: Mapping[str, Mapping[str, Mapping[str, float]]] = field(default_factory=dict)
    validation: AllOutcomes = field(default_factory=dict)  # empty in the reports of version 0.1
    cv: AllOutcomes = field(default_factory=dict)
    stale: Mapping[str, list[str]] = field(default_factory=dict)  # what changed → its stages
    failed: Mapping[tuple[str, str], int] = field(default_factory=dict)  # runs, by dataset and row


class ChangedParameter(NamedTuple):
    """The values are JSON text, and None where the key is absent."""

    key: str
    old: str | None
    new: str | None


@dataclass(frozen=True)
class RowChange:
    """A variant, or a sweep's setting, on a dataset. A side that lacks the row is None."""

    dataset: str
    name: str
    old: Outcomes | None
    new: Outcomes | None
    judgement: Judgement | None = None  # of rows that changed
    split: str = TEST

    @property
    def status(self) -> str:
        if self.old is None:
            return "added"
        if self.new is None:
            return "removed"
        if self.old.test_hash != self.new.test_hash:
            return "not comparable"
        return "unchanged" if self.old == self.new else "changed"


@dataclass(frozen=True)
class Diff:
    base: Revision
    head: Revision
    parameters: list[ChangedParameter]
    rows: list[RowChange]  # on the test split
    validation: list[RowChange]  # the same rows, each in cross-validation or else on validation

    def on(self, split: str) -> "Diff":
        """The diff whose `rows` are those compared on this split."""
        return replace(self, rows=[r for r in (*self.validation, *self.rows) if r.split == split])

    def having(self, status: str) -> list[RowChange]:
        return [row for row in self.rows if row.status == status]

    def measures(self, row: RowChange) -> dict[str, tuple[float, float]]:
        """Old and new, of each leading measure but accuracy. These have no test."""
        old, new = (
            side.metrics.get(row.dataset, {}).get(row.name, {}) for side in (self.base, self.head)
        )
        others = [name for name in leading(row.split) if name != ACCURACY[row.split]]
        return {name: (old[name], new[name]) for name in others if name in old and name in new}

    def failed_runs(self, row: RowChange) -> list[int]:
        """Old and new: how many of its runs learned nothing."""
        return [side.failed.get((row.dataset, row.name), 0) for side in (self.base, self.head)]

    def judged(self, verdict: Verdict) -> list[RowChange]:
        return [row for row in self.rows if row.judgement and row.judgement.verdict == verdict]


def diff_revisions(base: Revision, head: Revision) -> Diff:
    """Pair the rows of two revisions, and judge those that changed."""
    test = _paired(base.outcomes or {}, head.outcomes or {}, TEST)
    splits = [_paired(base.cv, head.cv, CV), _paired(base.validation, head.validation, VALIDATION)]
    validation = []
    for key, row in test.items():
        # A split serves if it has the row on each side that has the row at all.
        found = [rows[key] for rows in splits if key in rows and _sides(rows[key]) == _sides(row)]
        validation += found[:1]
    parameters = _changed_parameters(base, head)
    return Diff(base, head, parameters, _judged(list(test.values())), _judged(validation))


def diff_as_json(diff: Diff) -> str:
    content = {
        "stale": bool(diff.base.stale or diff.head.stale),
        "base": _side_as_json(diff.base),
        "head": _side_as_json(diff.head),
        "regression": bool(diff.judged(Verdict.WORSE)),
        "parameters": {
            change.key: {
                side: json.loads(value)
                for side, value in (("old", change.old), ("new", change.new))
                if value is not None
            }
            for change in diff.parameters
        },
        "validation": [{"split": row.split, **_as_json(diff, row)} for row in diff.validation],
        "rows": [_as_json(diff, row) for row in diff.rows],
    }
    return json.dumps(content, indent=2, ensure_ascii=False)


def _side_as_json(side: Revision) -> dict[str, Any]:
    stale = [{"reason": reason, "stages": stages} for reason, stages in side.stale.items()]
    return {"name": side.name, "has_reports": side.outcomes is not None, "stale": stale}


def _as_json(diff: Diff, row: RowChange) -> dict[str, Any]:
    return {
        "dataset": row.dataset,
        "row": row.name,
        "sweep": is_sweep(row.name),
        "status": row.status,
        "old": row.old and row.old.accuracy,
        "new": row.new and row.new.accuracy,
        "learned_nothing": dict(zip(("old", "new"), diff.failed_runs(row), strict=True)),
        "measures": {m: {"old": a, "new": b} for m, (a, b) in diff.measures(row).items()},
        **(vars(row.judgement) if row.judgement else {}),
    }


def _paired(base: AllOutcomes, head: AllOutcomes, split: str) -> dict[tuple[str, str], RowChange]:
    old, new = (
        {(dataset, name): row for dataset, rows in side.items() for name, row in rows.items()}
        for side in (base, head)
    )
    return {key: RowChange(*key, old.get(key), new.get(key), split=split) for key in new | old}


def _sides(row: RowChange) -> tuple[bool, bool]:
    return row.old is not None, row.new is not None


def _judged(rows: list[RowChange]) -> list[RowChange]:
    """On each split, headline rows and sweep rows are two families for Holm's correction.

    So dozens of three-seed sweep rows cannot hide a drop in a headline row.
    """
    families: dict[tuple[str, bool], dict[int, Difference]] = {}
    for index, row in enumerate(rows):
        if row.old and row.new and row.status == "changed":
            family = families.setdefault((row.split, is_sweep(row.name)), {})
            family[index] = compare(row.old, row.new)
    judged = {
        index: judgement
        for family in families.values()
        for index, judgement in judge(family).items()
    }
    return [replace(row, judgement=judged.get(index)) for index, row in enumerate(rows)]


def _changed_parameters(base: Revision, head: Revision) -> list[ChangedParameter]:
    if base.params is None or head.params is None:
        return []
    old, new = dict(_flatten(base.params)), dict(_flatten(head.params))
    return [
        ChangedParameter(key, old.get(key), new.get(key))
        for key in {**new, **old}
        if old.get(key) != new.get(key)
    ]


def _flatten(block: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Yield the keys as `dvc exp run -S` takes them. As JSON, 1 differs from true and from "1"."""
    for key, value in block.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", json.dumps(value, ensure_ascii=False, default=str)
