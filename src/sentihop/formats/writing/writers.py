"""Tables written a batch at a time, as CSV, TSV, JSON Lines or Parquet."""

import codecs
import csv
from collections.abc import Iterable, Mapping, Sequence
from typing import IO

import pyarrow as pa

from sentihop.core.errors import SentihopError
from sentihop.formats.cells import as_json, as_text
from sentihop.formats.writing.formulas import inert

Batches = Iterable[Sequence[Mapping[str, object]]]


class DoesNotFit(SentihopError):
    """The rows are sound, but this format cannot hold them. Another output may."""


def write_delimited(file: IO[bytes], schema: pa.Schema, batches: Batches, delimiter: str) -> None:
    names = schema.names
    writer = csv.writer(codecs.getwriter("utf-8")(file, "backslashreplace"), delimiter=delimiter)
    writer.writerow(map(inert, names))
    for batch in batches:
        writer.writerows([inert(as_text(row.get(name))) for name in names] for row in batch)


def write_json_lines(file: IO[bytes], batches: Batches) -> None:
    for batch in batches:
        file.write(_encoded("".join(f"{as_json(row)}\n" for row in batch)))


def write_parquet(file: IO[bytes], schema: pa.Schema, batches: Batches) -> None:
    import pyarrow.parquet as pq

    def column(field: pa.Field, values: list[object]) -> pa.Array:
        if field.type == pa.string():
            values = [None if value is None else _encoded(as_text(value)) for value in values]
        return pa.array(values, field.type)

    with pq.ParquetWriter(file, schema) as writer:
        for batch in batches:
            columns = [column(field, [row.get(field.name) for row in batch]) for field in schema]
            writer.write_batch(pa.record_batch(columns, schema=schema))


def _encoded(text: str) -> bytes:
    """UTF-8. Half of a character, which JSON can hold and UTF-8 cannot, stays an escape."""
    return text.encode(errors="backslashreplace")
