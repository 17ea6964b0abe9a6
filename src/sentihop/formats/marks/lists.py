"""A list of aspects in one cell or under one key: nested JSON, doccano, Label Studio and others."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from sentihop.corpus.options import ReadOptions
from sentihop.formats import terms
from sentihop.formats.cells import given_offsets, parse_literal
from sentihop.formats.columns import FURTHER_NAMES, USUAL_NAMES, key_of
from sentihop.formats.marks.marked import POLARITY_WORDS, UNKNOWN_MARK, Mark
from sentihop.formats.marks.tuples import triples_have_words, tuple_marks
from sentihop.formats.rows import Record

_NAMES = {role: USUAL_NAMES.get(role, ()) + names for role, names in FURTHER_NAMES.items()}
_TERM_KEYS = (*_NAMES["aspect"], "aspects", "terms", "targets", "text", "word", "phrase")
_LABEL_KEYS = (*_NAMES["label"], "labels", "polarities", "sentiments", "choices")
_LISTS_OF_TERMS = {"aspect", "target", "term", "aspectterm"}  # or their plurals
_LISTS = _LISTS_OF_TERMS | {"label", "opinion", "span", "annotation", "triplet", "quad"}
_LISTS |= {"triple", "quadruple", "tuple", "aspectsentiment"}
_RANGE = re.compile(r"\d{1,9}:\d{1,9}")
_POLARITY = re.compile("'(?:" + "|".join(sorted(POLARITY_WORDS)) + ")'", re.IGNORECASE)


def list_column(
    columns: Sequence[str], head: Sequence[Record], texts: Sequence[str], options: ReadOptions
) -> str | None:
    """The column whose cells list aspects of the `texts`. Any other list is a plain cell."""
    named = options.aspect
    allowed = [column for column in columns if not named or key_of(column) == key_of(named)]
    ranks = {column: _rank(column, head, texts, bool(named)) for column in allowed}
    best = max(ranks, key=lambda column: ranks[column], default=None)
    if best is None or not ranks[best]:
        return None
    # A table that has these in columns of their own is read by them.
    roles = ["aspect"] if ranks[best] > 1 else ["aspect", "label"]
    names = {name for role in roles for name in USUAL_NAMES[role]}
    names |= {key_of(options.label)} if options.label and "label" in roles else set()
    is_flat = any(key_of(column) in names for column in ranks if not ranks[column])
    return None if is_flat else best


def _rank(column: str, head: Sequence[Record], texts: Sequence[str], is_named: bool) -> int:
    """How sure it is that the column lists aspects, from 0 for not at all."""
    filled = [(r, r.cells[column]) for r in head if not _is_empty(r.cells.get(column))]
    lists = [
        (record, entries) for record, cell in filled if (entries := _entries(cell)) is not None
    ]
    pairs = [(record, entry) for record, entries in lists for entry in entries]
    if not pairs or 2 * len(lists) < len(filled):
        return 0
    marks = [(record, mark_of(entry)) for record, entry in pairs if not isinstance(entry, str)]
    has_spans = any(mark.offsets and mark.label for _, mark in marks)
    name = key_of(column).removesuffix("s")
    if is_named or name in _LISTS:
        if has_spans or any(mark.term or mark.offsets for _, mark in marks):
            return 3 + has_spans
        has_labels = any(_POLARITY.search(str(e)) for _, e in pairs if not isinstance(e, str))
        return 2 * (has_labels or is_named or name in _LISTS_OF_TERMS)
    quotes = (
        terms.occurrences(cell, mark.term)
        for record, mark in marks
        for key in texts
        if mark.term and mark.label and isinstance(cell := record.cells.get(key), str)
    )
    return int(has_spans or any(quotes))


def marks_in(cells: Mapping[str, object], column: str, text: str, label: str | None) -> list[Mark]:
    """`label` is the key of the labels, if the user has named it."""
    value = cells.get(column)
    if (entries := _entries(value)) is None:
        entries = [] if _is_empty(value) else [value]
    if entries and all(isinstance(entry, str) for entry in entries):
        # Their labels and offsets may stand in lists of their own, beside them.
        others = {key: _entries(cell) for key, cell in cells.items() if key != column}
        beside = {k: cell for k, cell in others.items() if cell and len(cell) == len(entries)}
        entries = _entries(beside | {"aspect": entries}) or []
    keys = (key_of(label),) if label and key_of(label) != key_of(column) else ()
    marks = [mark_of(entry, keys) for entry in entries]
    if any(mark.fault for mark in marks):
        tuples = tuple_marks(text, entries, triples_have_words([(text, entries)]))
        marks = [other if mark.fault else mark for mark, other in zip(marks, tuples, strict=True)]
    # InstructABSA's files give a text without aspects this one.
    marks = [_with_words(mark, text) for mark in marks if mark.term != "noaspectterm"]
    if len(marks) == 1 and not marks[0].label:
        outer = {key_of(key): cell for key, cell in cells.items() if key != column}
        return [marks[0]._replace(label=_first(outer, keys or _NAMES["label"]))]
    return marks


def mark_of(entry: object, label_keys: Sequence[str] = ()) -> Mark:
    """The mark in an object, in an XML element's attributes or in [start, end, label]."""
    match entry:
        case [int(first), int(last), *rest] if len(rest) < 2:
            return Mark(offsets=(first, last), label=_value_text(rest))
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
    category = _first(given, _NAMES["category"])
    return Mark(
        term,
        given_offsets(start, end, term),
        _first(given, label_keys or _LABEL_KEYS),
        words,
        given_offsets(word_start, word_end, words) if words != terms.NULL else None,
        category,
        fault=None if given.keys() & {*_TERM_KEYS} or start or words or category else UNKNOWN_MARK,
    )


def _with_words(mark: Mark, text: str) -> Mark:
    if mark.words or not mark.word_offsets or not 0 <= mark.word_offsets[0] < len(text):
        return mark
    return mark._replace(words=text[slice(*mark.word_offsets)])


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
        if key_of(str(name)) in (*_TERM_KEYS, *_NAMES["opinion"]):
            inner = _pieces(inner) or inner
        if not isinstance(inner, dict):
            flat[key_of(str(name))] = inner
            continue
        prefix = "opinion" if key_of(str(name)) in _NAMES["opinion"] else ""
        for key, value in inner.items():
            flat.setdefault(prefix + key_of(str(key)), value)
    return flat


def _pieces(value: object) -> dict[str, object] | None:
    """SemEval 2022 gives `[["lift"], ["31:35"]]`. Several pieces become the span round them all."""
    match value:
        case [list(words), list(places)] if all(_RANGE.fullmatch(str(at)) for at in places):
            bounds = [int(at) for place in places for at in place.split(":")]
            ends = {"start": min(bounds), "end": max(bounds)} if bounds else {}
            return {"text": "" if places[1:] else words, **ends}
    return None


def _first(given: Mapping[str, object], keys: Sequence[str]) -> str:
    return next((text for key in keys if key in given and (text := _value_text(given[key]))), "")


def _value_text(value: object) -> str:
    """A value as text. A list of strings is a term's words, or a single label."""
    if isinstance(value, list | tuple):
        is_words = all(isinstance(part, str) for part in value)
        return " ".join(value) if is_words else _value_text(value[0]) if len(value) == 1 else ""
    return "" if value is None or isinstance(value, dict) or value != value else str(value)


def _is_empty(cell: object) -> bool:
    return cell is None or cell != cell or (isinstance(cell, str) and not cell.strip())
