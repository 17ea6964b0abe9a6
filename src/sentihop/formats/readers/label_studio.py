"""The tasks that Label Studio exports, whose text and annotations lie deep inside them."""

from collections.abc import Iterator, Mapping
from statistics import multimode
from typing import Any

from sentihop.core.records import CONFLICT
from sentihop.formats.rows import Record

# The tasks that `analyze --unsure` writes have this key in their data, and these two controls.
UNSURE, ASPECT, WORDS = "least_sure", "aspect", "opinion_words"
UNCORRECTED = "the task has no annotation (submit it in Label Studio, and export again)"
GROUND_TRUTH = "the task has an annotation that is its ground truth, so the others are not read"
VOTED = (
    "the task's annotations differ, so what at least half of them mark is kept, "
    f"with the label that most give or else as a {CONFLICT}"
)
_OFFSETS = ("start", "end", "opinion_start", "opinion_end")

Value = dict[str, Any]  # what one annotation says of a span, or of the whole text


def task_record(line: int, task: Mapping[str, Any]) -> Record:
    """A task of Label Studio as one flat record. Cancelled annotations say nothing."""
    annotations = _objects(task.get("annotations") or task.get("completions"))
    submitted = [entry for entry in annotations if not entry.get("was_cancelled")]
    read = [entry for entry in submitted if entry.get("ground_truth")] or submitted
    values_of = _opinions if UNSURE in task["data"] else _values
    values, differ = _voted([list(values_of(_objects(entry.get("result")))) for entry in read])
    repairs = (GROUND_TRUTH,) * (len(read) < len(submitted)) + (VOTED,) * differ
    if UNSURE in task["data"]:  # without an annotation, it would pass for a text without opinions
        cells = {**task["data"], "annotations": values}
        return Record(line, cells, None if submitted else UNCORRECTED, repairs)
    cells = {k: v for k, v in task.items() if k not in ("data", "annotations", "completions")}
    cells |= task["data"]
    if spans := [value for value in values if "start" in value]:
        cells["annotations"] = spans
    if choices := {label for value in values if "start" not in value for label in _labels(value)}:
        cells["label"] = choices.pop() if len(choices) == 1 else CONFLICT
    return Record(line, cells, None, repairs)


def _voted(annotations: list[list[Value]]) -> tuple[list[Value], bool]:
    """The annotations as one, and whether they differ."""
    marked = [{(_place(value), _labels(value)) for value in values} for values in annotations]
    if all(marks == marked[0] for marks in marked):
        return annotations[0] if annotations else [], False
    kept = []
    for place, value in {_place(v): v for values in annotations for v in values}.items():
        voters = sum(place in dict(marks) for marks in marked)
        is_span = any(key in value for key in _OFFSETS)
        if 2 * voters >= len(marked) or not is_span:
            votes = [labels for marks in marked for at, labels in marks if at == place and labels]
            winner, *tied = multimode(votes) or [()]
            kept.append(value | {"labels": [CONFLICT] if tied else list(winner), "choices": []})
    return kept, True


def _place(value: Value) -> str:
    return str([value.get(key) for key in _OFFSETS])


def _labels(value: Value) -> tuple[str, ...]:
    return tuple(map(str, _list(value.get("labels") or value.get("choices"))))


def _values(results: list[dict[str, Any]]) -> Iterator[Value]:
    """The spans and choices. If a span has a choice, that is its label, and not its tag."""
    values = [result["value"] for result in results if isinstance(result.get("value"), dict)]
    chosen = {_place(value) for value in values if "choices" in value}
    for value in values:
        if "choices" in value or ("start" in value and _place(value) not in chosen):
            yield value


def _opinions(results: list[dict[str, Any]]) -> Iterator[Value]:
    """A relation, drawn either way, joins opinion words to their aspect."""
    regions = [result for result in results if isinstance(result.get("value"), dict)]
    links = [(r.get("from_id"), r.get("to_id")) for r in results if r.get("type") == "relation"]
    aspects = [region for region in regions if region.get("from_name") == ASPECT]
    for region in regions:
        value, name = region["value"], region.get("id")
        if region.get("from_name") == WORDS:
            linked = [
                a for a in aspects if (name, a.get("id")) in links or (a.get("id"), name) in links
            ]
            words = {f"opinion_{key}": value.get(key) for key in ("start", "end", "text")}
            for aspect in [found["value"] for found in linked] or [{}]:
                yield {**aspect, **words, "labels": value.get("labels")}
        elif region.get("from_name") != ASPECT:  # an aspect that carries its own label
            yield value
        elif not any(name in link for link in links):  # counted, as an aspect without a label
            yield {**value, "labels": []}


def _objects(value: object) -> list[dict[str, Any]]:
    return [part for part in _list(value) if isinstance(part, dict)]


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
