"""Parquet files, read a batch at a time."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sentihop.corpus.options import ReadOptions
from sentihop.formats.input_file import InputFile
from sentihop.formats.rows import Record, RowStream
from sentihop.formats.tables.stream import table_stream

KIND, REMEDY = "Parquet file", "Export it again."
BAD_CELL = "a cell holds a date beyond the year 9999, or text that is not UTF-8"
BATCH_ROWS = 4096
BUFFER_BYTES = 1 << 20  # without a buffer, a whole row group is read at once


def read_parquet(source: InputFile, options: ReadOptions) -> RowStream:
    with source.parsing(KIND, REMEDY):
        file = pq.ParquetFile(source.seekable(), buffer_size=BUFFER_BYTES, pre_buffer=False)
        fields = [f.with_type(pa.string()) if _is_far(file, f) else f for f in file.schema_arrow]
    schema = pa.schema(fields, file.schema_arrow.metadata)

    def records() -> Iterator[Record]:
        with source.parsing(KIND, REMEDY):
            batches = file.iter_batches(BATCH_ROWS, use_threads=False)
            rows = (row for batch in batches for row in _rows(batch, schema))
            yield from (Record(number, *row) for number, row in enumerate(rows, 1))

    stream = table_stream("parquet", source, schema.names, records(), options, unit="row")
    return replace(stream, schema=schema if stream.columns == schema.names else None)


def _is_far(file: pq.ParquetFile, field: pa.Field) -> bool:
    """Whether the column has dates outside Python's years, 1 to 9999. It is then read as text."""
    if not (pa.types.is_date(field.type) or pa.types.is_timestamp(field.type)):
        return False
    try:
        for batch in file.iter_batches(columns=[field.name], use_threads=False):
            pc.min_max(batch.column(0)).as_py()
    except (OverflowError, ValueError):
        return True
    return False


def _rows(batch: pa.RecordBatch, schema: pa.Schema) -> list[tuple[dict[str, object], str | None]]:
    """Each row's cells, or the reason that Python cannot hold them."""
    batch = batch if batch.schema.equals(schema) else batch.cast(schema)
    try:
        return [(cells, None) for cells in batch.to_pylist()]
    except (OverflowError, ValueError):
        if (half := len(batch) // 2) == 0:
            return [({}, BAD_CELL)]
        return _rows(batch[:half], schema) + _rows(batch[half:], schema)
