"""Parquet files, read a batch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.parquet as pq

from sentihop.corpus.cells import interpret
from sentihop.corpus.columns import assign_roles
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.rows import Record, RowStream
from sentihop.corpus.source import Source

BATCH_ROWS = 4096
BUFFER_BYTES = 1 << 20  # without a buffer, a whole row group is read at once


def read_parquet(source: Source, options: ReadOptions) -> RowStream:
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
def _reading(source: Source) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError) as error:
        raise source.error(
            f"is not a whole Parquet file ({str(error).strip().rstrip('.')}). Export it again."
        ) from None
