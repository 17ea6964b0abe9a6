"""The tasks that Label Studio exports, whose text and annotations lie deep inside them."""

from collections.abc import Iterator, Mapping
from typing import Any

from sentihop.core.records import CONFLICT

# Of the tasks that `analyze --unsure` writes: a key of their data, and the names of their controls.
UNSURE, ASPECT, WORDS = "least_sure", "aspect", "opinion_words"
UNCORRECTED = "the task has no annotation (submit it in Label Studio, and export again)"


def label_studio_cells(task: Mapping[str, Any]) -> Mapping[str, object]:
    """A task of Label Studio as one flat record."""
    submitted = _submitted(task)
    if UNSURE in task["data"]:
        results = _objects(submitted[-1].get("result")) if submitted else []
        return {**task["data"], "annotations": list(_opinions(results))}
    values = [
        result["value"]
        for annotation in submitted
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


def is_uncorrected(task: Mapping[str, Any]) -> bool:
    """Such a task would pass for a text without opinions."""
    return UNSURE in task["data"] and not _submitted(task)


def _submitted(task: Mapping[str, Any]) -> list[dict[str, Any]]:
    annotations = _objects(task.get("annotations") or task.get("completions"))
    return [annotation for annotation in annotations if not annotation.get("was_cancelled")]


def _opinions(results: list[dict[str, Any]]) -> Iterator[dict[str, object]]:
    """A relation, drawn either way, joins opinion words to their aspect."""
    regions = [result for result in results if isinstance(result.get("value"), dict)]
    links = [(r.get("from_id"), r.get("to_id")) for r in results if r.get("type") == "relation"]
    aspects = [region for region in regions if region.get("from_name") == ASPECT]
    for region in regions:
        value, own = region["value"], region.get("id")
        if region.get("from_name") == WORDS:
            linked = [
                a for a in aspects if (own, a.get("id")) in links or (a.get("id"), own) in links
            ]
            words = {f"opinion_{key}": value.get(key) for key in ("start", "end", "text")}
            for aspect in [each["value"] for each in linked] or [{}]:
                yield {**aspect, **words, "labels": value.get("labels")}
        elif region.get("from_name") != ASPECT:  # an aspect that carries its own label
            yield value
        elif not any(own in link for link in links):  # to be counted, as an aspect without a label
            yield {**value, "labels": []}


def _objects(value: object) -> list[dict[str, Any]]:
    return [part for part in _list(value) if isinstance(part, dict)]


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
