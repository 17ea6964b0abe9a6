"""Parquet files, read a batch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.parquet as pq

from sentihop.formats.cells import interpret
from sentihop.formats.columns import assign_roles
from sentihop.formats.input_file import InputFile
from sentihop.formats.options import ReadOptions
from sentihop.formats.rows import Record, RowStream

BATCH_ROWS = 4096
BUFFER_BYTES = 1 << 20  # without a buffer, a whole row group is read at once


def read_parquet(source: InputFile, options: ReadOptions) -> RowStream:
    with _reading(source):
        file = pq.ParquetFile(source.seekable(), buffer_size=BUFFER_BYTES, pre_buffer=False)
    schema = file.schema_arrow
    roles = assign_roles(source, schema.names, options)

    def records() -> Iterator[Record]:
        with _reading(source):
            batches = file.iter_batches(BATCH_ROWS, use_threads=False)
            rows = (cells for batch in batches for cells in batch.to_pylist())
            yield from (Record(number, cells) for number, cells in enumerate(rows, 1))

    rows = interpret(records(), roles, options)
    return RowStream("parquet", schema.names, roles, rows, schema=schema)


@contextmanager
def _reading(source: InputFile) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError) as error:
        raise source.error(
            f"is not a whole Parquet file ({str(error).strip().rstrip('.')}). Export it again."
        ) from None
