"""What changed between two revisions of a project, and whether it is more than noise."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sentihop.scoring.measures import MEASURES
from sentihop.scoring.outcomes import Outcomes, is_sweep
from sentihop.scoring.significance import Judgement, Verdict, compare, judge


@dataclass(frozen=True)
class Revision:
    """One side of a diff. A file that the revision lacks is None."""

    name: str
    params: Mapping[str, Any] | None
    outcomes: Mapping[str, Mapping[str, Outcomes]] | None
    outcomes_path: str
    metrics: Mapping[str, Mapping[str, Mapping[str, float]]] = field(default_factory=dict)


@dataclass(frozen=True)
class ChangedParameter:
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
    rows: list[RowChange]

    def having(self, status: str) -> list[RowChange]:
        return [row for row in self.rows if row.status == status]

    def measures(self, row: RowChange) -> dict[str, tuple[float, float]]:
        """Old and new, of each leading measure but accuracy. These have no test."""
        old, new = (
            side.metrics.get(row.dataset, {}).get(row.name, {}) for side in (self.base, self.head)
        )
        return {m: (old[m], new[m]) for m in MEASURES if m != "accuracy" and m in old and m in new}

    def judged(self, verdict: Verdict) -> list[RowChange]:
        return [row for row in self.rows if row.judgement and row.judgement.verdict == verdict]


def diff_revisions(base: Revision, head: Revision) -> Diff:
    """Pair the rows of two revisions, and judge those that changed.

    Headline rows and sweep rows are two families for Holm's correction, so that dozens of
    three-seed sweep rows cannot hide a drop in a headline row.
    """
    old, new = _rows(base), _rows(head)
    keys = list({**new, **old})
    changed = {
        key: compare(old[key], new[key])
        for key in keys
        if RowChange(*key, old.get(key), new.get(key)).status == "changed"
    }
    judgements: dict[tuple[str, str], Judgement] = {}
    for sweep in (False, True):
        judgements |= judge({key: d for key, d in changed.items() if is_sweep(key[1]) == sweep})
    rows = [RowChange(*key, old.get(key), new.get(key), judgements.get(key)) for key in keys]
    return Diff(base, head, _changed_parameters(base, head), rows)


def diff_as_json(diff: Diff) -> str:
    content = {
        "base": {"name": diff.base.name, "has_reports": diff.base.outcomes is not None},
        "head": {"name": diff.head.name, "has_reports": diff.head.outcomes is not None},
        "regression": bool(diff.judged(Verdict.WORSE)),
        "parameters": {
            change.key: {
                side: json.loads(value)
                for side, value in (("old", change.old), ("new", change.new))
                if value is not None
            }
            for change in diff.parameters
        },
        "rows": [
            {
                "dataset": row.dataset,
                "row": row.name,
                "sweep": is_sweep(row.name),
                "status": row.status,
                "old": row.old and row.old.accuracy,
                "new": row.new and row.new.accuracy,
                "measures": {m: {"old": a, "new": b} for m, (a, b) in diff.measures(row).items()},
                **(vars(row.judgement) if row.judgement else {}),
            }
            for row in diff.rows
        ],
    }
    return json.dumps(content, indent=2, ensure_ascii=False)


def _rows(revision: Revision) -> dict[tuple[str, str], Outcomes]:
    return {
        (dataset, name): outcomes
        for dataset, rows in (revision.outcomes or {}).items()
        for name, outcomes in rows.items()
    }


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
