"""The JSON files and Parquet tables that pass between stages."""

import json
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sentihop.core.drafts import draft_of


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def write_text(path: Path, text: str) -> None:
    with draft_of(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def read_table(path: Path) -> pa.Table:
    return pq.ParquetFile(path).read(use_threads=False)  # pq.read_table would import pandas


def write_table(path: Path, table: pa.Table, origin: object = None) -> None:
    """`origin` is what the table was made with: its language, word vectors or parser."""
    with draft_of(path) as draft:
        pq.write_table(table.replace_schema_metadata({"origin": json.dumps(origin)}), draft)


def write_rows(path: Path, rows: Any, schema: pa.Schema) -> None:
    """`rows` is a list of dicts, or a data frame."""
    convert = pa.Table.from_pylist if isinstance(rows, list) else pa.Table.from_pandas
    write_table(path, convert(rows, schema))


def origin_of(path: Path) -> Any:
    return json.loads(pq.read_schema(path).metadata[b"origin"])
