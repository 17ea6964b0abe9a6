"""JSON Lines, a JSON array of the same objects, and the keyed objects of ARTS."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example
from sentihop.corpus.options import ReadOptions
from sentihop.formats import terms
from sentihop.formats.cells import clean_label, parse_literal, whole_number
from sentihop.formats.columns import columns_of
from sentihop.formats.input_file import InputFile
from sentihop.formats.readers.label_studio import task_record
from sentihop.formats.readers.plain import filled
from sentihop.formats.rows import Record, Row, RowStream, peek
from sentihop.formats.tables.header import header_score
from sentihop.formats.tables.paths import is_numbered, records_of
from sentihop.formats.tables.stream import table_stream

NOT_AN_OBJECT = "the record is not a valid JSON object"
ARTS_KEYS = frozenset({"sentence", "term", "polarity", "id", "from", "to"})
NOT_ARTS = f"the record lacks one of ARTS's keys ({', '.join(sorted(ARTS_KEYS))})"

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_GAP = r"(?:\s|//[^\n]*|```\w*)*+"  # people add comments, and copy code fences
_BEFORE_MEMBER = re.compile(rf"{_GAP}[\[{{,]{_GAP}(?:({_STRING})\s*:\s*)?(?=[^\]}}])")
_END = re.compile(rf"{_GAP}(?:[\[{{,]{_GAP})?[\]}}]")
_BRACKET = re.compile(rf"{_STRING}?|([\[{{])|([\]}}])")  # a string may lack its closing quote
_DECODER = json.JSONDecoder(strict=False)

Members = list[tuple[str | None, int, object]]  # the key, where the value starts, and the value


def read_json_lines(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    values = ((number, parse_literal(line.removesuffix(","))) for number, line in filled(lines))
    return _stream("jsonl", source, (_record(*pair, options) for pair in values), options, "line")


def read_json(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    """An array of objects, alone or under one key, or an object of objects, such as ARTS's."""
    text = "".join(lines)
    members, root = _document(source, text, options)
    if root and options.text:  # its path may start at the very top
        options = options.model_copy(update={"text": options.text.removeprefix(f"{root}.")})
    numbers, line, counted = [], 1, 0
    for _, start, _ in members:
        line, counted = line + text.count("\n", counted, start), start
        numbers.append(line)
    unit = "line" if len(set(numbers)) == len(numbers) else "record"
    places = numbers if unit == "line" else range(1, len(members) + 1)
    records = [_record(at, value, options) for at, (*_, value) in zip(places, members, strict=True)]

    is_keyed = bool(members) and members[0][0] is not None
    if options.format == "arts" or (is_keyed and any(r.cells.keys() >= ARTS_KEYS for r in records)):
        whole = (r if r.cells.keys() >= ARTS_KEYS else r._replace(reason=NOT_ARTS) for r in records)
        stream = _stream("arts", source, whole, ReadOptions(), unit)
        return replace(stream, rows=map(_arts_row, stream))
    return _stream("json", source, records, options, unit)


def _document(source: InputFile, text: str, options: ReadOptions) -> tuple[Members, str | None]:
    """The records, and the one key that they stand under if there is one."""
    members, end = _members(source, text, 0)
    root = members[0][0] if len(members) == 1 else None
    if members and members[0][0] is not None:
        document = {str(key): value for key, _, value in members}
        named = (key for key, value in document.items() if isinstance(value, str))
        lists = [(key, at) for key, at, value in members if _lists_objects(value)]
        is_record = header_score(named, options) or _is_task(document, options)
        are_records = all(
            isinstance(v, dict | None) and not is_numbered(v) for v in document.values()
        )
        deeper = (part for v in document.values() if isinstance(v, dict) for part in v.values())
        is_key_named = any(f"{options.text}.".startswith(f"{key}.") for key in document)
        if len(lists) == 1 and not is_record and not any(map(_lists_objects, deeper)):
            root, members = lists[0][0], _members(source, text, lists[0][1])[0]
        elif not is_key_named and (merged := records_of(document)):
            members = [(None, 0, entry) for entry in merged]
        elif is_record or not are_records:
            root, members = None, [(None, 0, document)]
    while start := re.compile(r"\s*\{").match(text, end):  # objects end to end, as jq prints them
        more, end = _members(source, text, end)
        members.append((None, start.end(), {key: value for key, _, value in more}))
    if not re.compile(_GAP).fullmatch(text, end):
        raise _invalid(source, text, end, len(members))
    return members, root


def _lists_objects(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _members(source: InputFile, text: str, end: int) -> tuple[Members, int]:
    """The members of the array or object at `end`, and where it ends. A broken one is None."""
    members: Members = []
    while match := _BEFORE_MEMBER.match(text, end):
        start = match.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            if (closed := _closing(text, start)) is None:
                raise _invalid(source, text, start, len(members)) from None
            value, end = parse_literal(text[start:closed]), closed
        members.append((match[1] and str(parse_literal(match[1])), start, value))
    if not (closing := _END.match(text, end)):
        raise _invalid(source, text, end, len(members))
    return members, closing.end()


def _closing(text: str, start: int) -> int | None:
    """Where the brackets that open at `start` close, whatever is between them."""
    depth = 0
    for match in _BRACKET.finditer(text, start) if text[start] in "[{" else ():
        depth += bool(match[1]) - bool(match[2])
        if not depth:
            return match.end() if text[match.end() : match.end() + 99].strip() else None
    return None


def _invalid(source: InputFile, text: str, position: int, records: int) -> SentihopError:
    line = text.count("\n", 0, position) + 1
    return source.error(
        f"is not valid JSON in record {records + 1}, which starts on line {line} with "
        f"{text[position : position + 60]!r}. Mend it there, or get a whole copy of the file."
    )


def _record(line: int, value: object, options: ReadOptions) -> Record:
    if not isinstance(value, dict) or not all(isinstance(key, str) for key in value):
        return Record(line, {}, NOT_AN_OBJECT)
    return task_record(line, value) if _is_task(value, options) else Record(line, value)


def _is_task(value: dict[Any, object], options: ReadOptions) -> bool:
    """Label Studio keeps the text under `data`."""
    return isinstance(value.get("data"), dict) and not header_score(value, options)


def _stream(
    name: str, source: InputFile, records: Iterable[Record], options: ReadOptions, unit: str
) -> RowStream:
    head, records = peek(records)
    columns = columns_of(record.cells for record in head)
    if not columns:
        raise source.error(
            'holds no JSON object with keys. Write each record like {"text": "Good food."}.'
        )
    return table_stream(name, source, columns, records, options, unit=unit)


def _arts_row(row: Row) -> Row:
    """ARTS's rewordings shift a few offsets by a little, so the nearest occurrence is the one."""
    cells, example, repairs = row.cells, row.example, row.repairs
    if row.reason in (terms.REPEATED, terms.OTHER_CASE):
        given = whole_number(str(cells["from"])) or 0
        spans = terms.occurrences(row.text, str(cells["term"]).strip())
        start, end = min(spans, key=lambda span: abs(span[0] - given))
        example = Example(row.text, start, end, clean_label(str(cells["polarity"])))
        repairs = (terms.MOVED,)
    if example is None:
        return row
    return Row(row.line, cells, row.text, example._replace(group=str(cells["id"])), None, repairs)
