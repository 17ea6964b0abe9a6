"""A list of aspects in one cell or under one key: nested JSON, doccano, Label Studio and others."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from sentihop.core.records import CONFLICT
from sentihop.formats import terms
from sentihop.formats.cells import given_offsets
from sentihop.formats.columns import FURTHER_NAMES, USUAL_NAMES, key_of
from sentihop.formats.literals import parse_literal
from sentihop.formats.marked import POLARITY_WORDS, UNKNOWN_MARK, Mark
from sentihop.formats.rows import Record

_NAMES = {role: USUAL_NAMES.get(role, ()) + names for role, names in FURTHER_NAMES.items()}
_TERM_KEYS = (*_NAMES["aspect"], "aspects", "terms", "targets", "text", "word", "phrase")
_LABEL_KEYS = (*_NAMES["label"], "labels", "polarities", "sentiments", "choices")
_LISTS_OF_TERMS = {"aspect", "target", "term", "aspectterm"}  # or their plurals
_LISTS = _LISTS_OF_TERMS | {"label", "opinion", "span", "annotation", "triplet", "quad"}


def list_column(columns: Sequence[str], head: Sequence[Record], named: str | None) -> str | None:
    """The column whose cells list each text's aspects. A list of anything else is a plain cell."""
    found = []
    for column in [c for c in columns if not named or key_of(c) == key_of(named)]:
        name = key_of(column).removesuffix("s")
        cells = [cell for record in head if not _is_empty(cell := record.cells.get(column))]
        lists = [entries for cell in cells if (entries := _entries(cell)) is not None]
        entries = (
            [entry for each in lists for entry in each] if 2 * len(lists) >= len(cells) else []
        )
        marks = [mark_of(entry) for entry in entries if not isinstance(entry, str)]
        is_usual = bool(named) or name in _LISTS
        if any(m.offsets and m.label for m in marks):
            found.append((0 if is_usual else 2, column))
        elif is_usual and any(m.term or m.offsets for m in marks):
            found.append((1, column))
        elif entries and (named or name in _LISTS_OF_TERMS):
            found.append((3, column))
        elif any(isinstance(e, dict) and _first(_flat(e), _NAMES["aspect"]) for e in entries):
            found.append((4, column))
    return min(found)[1] if found else None


def marks_in(cells: Mapping[str, object], column: str) -> list[Mark]:
    value = cells.get(column)
    if (entries := _entries(value)) is None:
        entries = [] if _is_empty(value) else [value]
    if entries and all(isinstance(entry, str) for entry in entries):
        # Their labels and offsets may stand in lists of their own, beside them.
        others = {key: _entries(cell) for key, cell in cells.items() if key != column}
        beside = {k: cell for k, cell in others.items() if cell and len(cell) == len(entries)}
        entries = _entries(beside | {"aspect": entries}) or []
    # InstructABSA's files give a text without aspects this one.
    marks = [mark for mark in map(mark_of, entries) if mark.term != "noaspectterm"]
    if len(marks) == 1 and not marks[0].label:
        own = {key_of(key): cell for key, cell in cells.items() if key != column}
        return [marks[0]._replace(label=_first(own, _NAMES["label"]))]
    return marks


def mark_of(entry: object) -> Mark:
    """From an object or an XML element's attributes, or from doccano's [start, end, label]."""
    match entry:
        case [int(start), int(end), *rest] if len(rest) < 2:
            return Mark(offsets=(start, end), label=_one(rest))
        case [str(term), str() | int() as label]:
            return Mark(term, label=str(label))
        case dict():
            given = _flat(entry)
        case _:
            return Mark(fault=UNKNOWN_MARK)
    term, words = _first(given, _TERM_KEYS), _first(given, _NAMES["opinion"])
    start, end = _first(given, _NAMES["start"]), _first(given, _NAMES["end"])
    word_start = _first(given, ("opinionfrom", "opinionstart"))
    word_end = _first(given, ("opinionto", "opinionend"))
    for key in ("span", "offsets", "offset", "position"):
        match given.get(key):
            case [int(first), int(last)]:
                start, end = str(first), str(last)
    return Mark(
        term,
        given_offsets(start, end, term),
        _first(given, _LABEL_KEYS),
        words,
        given_offsets(word_start, word_end, words) if words != terms.NULL else None,
        _first(given, _NAMES["category"]),
    )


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
    if choices := {_one(v["choices"]) for v in values if "choices" in v and "start" not in v}:
        cells["label"] = choices.pop() if len(choices) == 1 else CONFLICT
    return cells


def _entries(value: object) -> list[Any] | None:
    """The cell as a list, if it is one in any form."""
    if isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
        value = parse_literal(value)
    if isinstance(value, list | tuple):
        return list(value)
    if not isinstance(value, dict):
        return None
    lists = {key: part for key, part in value.items() if isinstance(part, list)}
    if lists and len(lists) == len(value):  # a list for each key, as in Hugging Face's datasets
        return [dict(zip(lists, row, strict=True)) for row in zip_longest(*lists.values())]
    if all(isinstance(label, str) and label.lower() in POLARITY_WORDS for label in value.values()):
        return [[term, label] for term, label in value.items()]
    return [value]


def _flat(entry: Mapping[Any, object]) -> dict[str, object]:
    """The values by key, with those of an inner object such as {"location": {"begin": 4}}."""
    flat: dict[str, object] = {}
    for name, inner in entry.items():
        if not isinstance(inner, dict):
            flat[key_of(str(name))] = inner
            continue
        prefix = "opinion" * (key_of(str(name)) in _NAMES["opinion"])
        for key, value in inner.items():
            flat.setdefault(prefix + key_of(str(key)), value)
    return flat


def _first(given: Mapping[str, object], keys: Sequence[str]) -> str:
    return next((text for key in keys if key in given and (text := _one(given[key]))), "")


def _one(value: object) -> str:
    """A value as text. A list of strings is a term's words, or a single label."""
    if isinstance(value, list | tuple):
        is_words = all(isinstance(part, str) for part in value)
        return " ".join(value) if is_words else _one(value[0]) if len(value) == 1 else ""
    return "" if value is None or isinstance(value, dict) or value != value else str(value)


def _is_empty(cell: object) -> bool:
    return cell is None or cell != cell or (isinstance(cell, str) and not cell.strip())


def _objects(value: object) -> list[dict[str, Any]]:
    return [part for part in value if isinstance(part, dict)] if isinstance(value, list) else []
