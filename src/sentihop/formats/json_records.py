"""JSON Lines, a JSON array of the same objects, and the keyed objects of ARTS."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from sentihop.core.records import Example
from sentihop.formats import terms
from sentihop.formats.cells import clean_label, interpret, whole_number
from sentihop.formats.columns import assign_roles
from sentihop.formats.input_file import InputFile
from sentihop.formats.options import ReadOptions
from sentihop.formats.rows import Record, Row, RowStream

NOT_AN_OBJECT = "the record is not a valid JSON object"
KEY_RECORDS = 1000  # the columns are the keys of the first so many records
ARTS_KEYS = frozenset({"sentence", "term", "polarity", "id", "from", "to"})

_TOO_DEEP = "is nested more deeply than the limit of about 1,000 levels. Flatten it."
_BEFORE_MEMBER = re.compile(r'\s*[\[{,]\s*(?:"(?:[^"\\]|\\.)*"\s*:\s*)?(?=[^\s\]}])')


def read_json_lines(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    def records() -> Iterator[Record]:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    yield _record(number, json.loads(line.rstrip().removesuffix(",")))
                except ValueError:
                    yield Record(number, {}, NOT_AN_OBJECT)
                except RecursionError:
                    raise source.error(_TOO_DEEP, number) from None

    return _stream("jsonl", source, records(), options)


def read_json(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    """An array of objects, or an object of objects, which is ARTS if they have its keys."""
    text = "".join(lines)
    try:
        document = json.loads(text)
    except ValueError as error:
        raise source.error(
            f"is not valid JSON ({error}). Mend it there, or get a whole copy of the file."
        ) from None
    except RecursionError:
        raise source.error(_TOO_DEEP) from None
    is_keyed = isinstance(document, dict) and all(isinstance(v, dict) for v in document.values())
    if not is_keyed and not isinstance(document, list):
        return _stream("json", source, iter([_record(1, document)]), options)

    records = list(_members(text))
    if options.format == "arts" or (is_keyed and records and records[0].cells.keys() >= ARTS_KEYS):
        for line, cells, *_ in records:
            if missing := ", ".join(sorted(ARTS_KEYS - cells.keys())):
                raise source.error(f"this row of ARTS lacks {missing}. Add what is missing.", line)
        stream = _stream("arts", source, iter(records), ReadOptions())
        return RowStream("arts", stream.columns, stream.roles, map(_arts_row, stream))
    return _stream("json", source, iter(records), options)


def _record(line: int, value: object) -> Record:
    return Record(line, value) if isinstance(value, dict) else Record(line, {}, NOT_AN_OBJECT)


def _members(text: str) -> Iterable[Record]:
    """The members of a valid array or object, with the lines that `json.loads` does not give."""
    decoder, line, counted, end = json.JSONDecoder(), 1, 0, 0
    while match := _BEFORE_MEMBER.match(text, end):
        line += text.count("\n", counted, match.end())
        counted = match.end()
        value, end = decoder.raw_decode(text, counted)
        yield _record(line, value)


def _stream(
    name: str, source: InputFile, records: Iterator[Record], options: ReadOptions
) -> RowStream:
    head = list(islice(records, KEY_RECORDS))
    columns = list(dict.fromkeys(key for record in head for key in record.cells))
    if not columns:
        raise source.error(
            'holds no JSON object with keys. Write each record like {"text": "Good food."}.',
            head[0].line if head else None,
        )
    roles = assign_roles(source, columns, options)
    return RowStream(name, columns, roles, interpret(chain(head, records), roles, options))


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
