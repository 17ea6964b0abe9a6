"""Nested records as flat ones: an object becomes dotted columns, and a list becomes rows."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sentihop.formats import limits
from sentihop.formats.cells import parse_literal
from sentihop.formats.columns import column_names, columns_of, key_of, name_words
from sentihop.formats.rows import Record, RowStream, peek
from sentihop.formats.tables.prose import Contents

NO_LIST = "the list of reviews is broken, or is no list"
OUTER = "parent."  # before the name of an outer column that the list's entries have too
KEY = "key"  # the column for the name under which a review's list stands
_ROLES = re.compile(r"train|test|dev$|val(?:id.*)?$|review|repl|respon|comment|question|answer")


def flat(cells: object, prefix: str = "", depth: int = 0) -> dict[str, object]:
    """`{"a": {"b": 1}}` has the cell `a.b`. Lists stay whole."""
    found: dict[str, object] = {}
    for key, cell in cells.items() if isinstance(cells, Mapping) else ():
        value = _parsed(cell)
        if isinstance(value, dict) and depth < limits.PATH_STEPS:
            found |= flat(value, f"{prefix}{key}.", depth + 1)
        else:
            found[f"{prefix}{key}"] = value
    return found


def flattened(records: Iterable[Record]) -> Iterator[Record]:
    return (record._replace(cells=flat(record.cells)) for record in records)


def entries(records: Iterable[Record], path: str) -> list[Record]:
    """A flat record for each entry of the lists at `path`."""
    return [entry for record in records for entry in _entries(record, path)]


def unlisted(records: Iterable[Record], path: str, inner: Collection[str]) -> Iterator[Record]:
    """The entries, numbered from 1, with the cells round their list. `inner` are their columns."""
    number = 0
    for record in records:
        around = {
            (OUTER + name if name in inner else name): cell
            for name, cell in record.cells.items()
            if name != path and not (name in inner and isinstance(cell, list))
        }
        for entry in _entries(record, path) or [record._replace(cells={})]:
            number += 1
            yield entry._replace(line=number, cells={**around, **entry.cells})


def with_paths(rows: RowStream, names: Iterable[str | None]) -> RowStream:
    """The rows with a further column for each of these names that is a path into their cells."""
    wanted = {key_of(name) for name in names if name and name not in rows.columns}
    if not wanted:
        return rows
    head, all_rows = peek(rows)
    known = columns_of(flat(row.cells) for row in head)
    paths = [path for path in known if key_of(path) in wanted and path not in rows.columns]
    if not paths:
        return replace(rows, rows=all_rows)
    filled = (
        row._replace(cells={**row.cells, **{path: flat(row.cells).get(path) for path in paths}})
        for row in all_rows
    )
    return replace(rows, columns=[*rows.columns, *paths], rows=filled, schema=None)


def endings(steps: Sequence[str]) -> set[str]:
    """The keys of `a.b.c`, `b.c` and `c`."""
    steps = ".".join(steps).split(".")
    return {key_of("".join(steps[start:])) for start in range(len(steps))}


def _entries(record: Record, path: str) -> list[Record]:
    value = record.cells.get(path)
    if not isinstance(value, list):
        is_broken = bool(Contents([value]).filled)
        return [record._replace(cells={}, reason=record.reason or NO_LIST)] if is_broken else []
    if any(isinstance(entry, dict) for entry in value):
        return [record._replace(cells=flat(entry)) for entry in value]
    # Beside a list of texts, their ratings and dates may stand in lists of the same length.
    lists = {n: c for n, c in record.cells.items() if isinstance(c, list) and len(c) == len(value)}
    rows = zip(*lists.values(), strict=True)
    return [record._replace(cells=dict(zip(lists, row, strict=True))) for row in rows]


def _parsed(cell: object) -> object:
    """The cell with its JSON parsed. An object of entries under numbers or ids becomes a list."""
    if isinstance(cell, str) and cell[:1] in ("[", "{"):
        value = parse_literal(cell)
        cell = value if isinstance(value, list | dict) else cell
    if not isinstance(cell, dict) or not cell:
        return cell
    if merged := records_of(cell):
        return merged
    shapes = {frozenset(part) if isinstance(part, dict) else None for part in cell.values()}
    are_alike = len(shapes) == 1 < len(cell) and len(shapes.pop() or ()) > 1
    return list(cell.values()) if are_alike or is_numbered(cell) else cell


def records_of(value: Mapping[str, object]) -> list[dict[str, object]]:
    """The records of an object that is a whole table, such as pandas's `columns` and `data`."""
    columns, rows = value.get("columns"), value.get("data", value.get("rows"))
    if not (isinstance(columns, list) and isinstance(rows, list)):
        return _merged_lists(value)
    if not all(isinstance(row, list) and len(row) == len(columns) for row in rows):
        return []
    return [dict(zip(column_names(columns), row, strict=True)) for row in rows]


def _merged_lists(lists: Mapping[str, object]) -> list[dict[str, object]]:
    """The entries of `{"kettle": [...], "lamp": [...]}`, unless the names say that they differ."""
    filled = {key: part for key, part in lists.items() if isinstance(part, list) and part}
    if len(filled) < 2 or not all(isinstance(part, list) for part in lists.values()):
        return []
    if not all(isinstance(entry, dict) for part in filled.values() for entry in part):
        return []
    shapes = [set(columns_of(part)) for part in filled.values()]
    are_alike = 2 * len(set.intersection(*shapes)) > len(set.union(*shapes))
    roles = sum(any(map(_ROLES.match, name_words(str(key)))) for key in filled)
    if not are_alike or 2 * roles >= len(filled):
        return []
    return [{KEY: key, **entry} for key, part in filled.items() for entry in part]


def is_numbered(value: object) -> bool:
    """pandas writes a column as `{"0": ..., "1": ...}`."""
    return isinstance(value, dict) and bool(value) and all(str(key).isdigit() for key in value)
