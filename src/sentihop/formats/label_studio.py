"""The tasks that Label Studio exports, whose text and annotations lie deep inside them."""

from collections.abc import Mapping
from typing import Any

from sentihop.core.records import CONFLICT


def label_studio_cells(task: Mapping[str, Any]) -> Mapping[str, object]:
    """A task of Label Studio as one flat record."""
    values = [
        result["value"]
        for annotation in _objects(task.get("annotations") or task.get("completions"))
        if not annotation.get("was_cancelled")
        for result in _objects(annotation.get("result"))
        if isinstance(result.get("value"), dict)
    ]
    cells = {k: v for k, v in task.items() if k not in ("data", "annotations", "completions")}
    cells |= task["data"]
    # A choice made for a region is its label. Its other label then only says that it is an aspect.
    chosen = [(v["start"], v.get("end")) for v in values if "start" in v and "choices" in v]
    spans = [v for v in values if "start" in v]
    if spans := [v for v in spans if "choices" in v or (v["start"], v.get("end")) not in chosen]:
        cells["annotations"] = spans
    if choices := {str(c) for v in values if "start" not in v for c in _list(v.get("choices"))}:
        cells["label"] = choices.pop() if len(choices) == 1 else CONFLICT
    return cells


def _objects(value: object) -> list[dict[str, Any]]:
    return [part for part in _list(value) if isinstance(part, dict)]


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
