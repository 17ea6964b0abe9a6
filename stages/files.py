"""How stages read parameters and tables, and write outputs."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from ruamel.yaml import YAML

PARAMS = "params.yaml"


def project_root() -> Path:
    """The user's checkout, also from the copy in which a queued or temporary experiment runs."""
    return Path(os.environ.get("DVC_ROOT", "."))


def read_params() -> dict[str, Any]:
    """Read as DVC does: PyYAML would take 1e-05 for a string."""
    return dict(YAML(typ="safe").load(Path(PARAMS)))


def read_json(path: str | Path) -> Any:
    return json.loads(Path(path).read_bytes())


def read_table(path: str | Path) -> pa.Table:
    return pq.ParquetFile(path).read()  # pq.read_table would import pandas


@contextmanager
def output(path: str | Path) -> Iterator[Path]:
    """Yield a draft of a file or folder, which takes the real name only when it is complete."""
    path = Path(path)
    Path("data").mkdir(exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir="data") as folder:
        draft = Path(folder) / path.name
        yield draft
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(path)


def write_table(path: str | Path, table: pa.Table) -> None:
    with output(path) as draft:
        pq.write_table(table, draft)


def write_text(path: str | Path, text: str) -> None:
    with output(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: str | Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")
