"""A split of a dataset as a file, for any system to predict on or to learn from."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from sentihop.core.records import Example
from sentihop.formats.formulas import inert
from sentihop.formats.output import open_output
from sentihop.predict.table import EXCEL_CSV, SPANS, write_rows


def write_examples(examples: Sequence[Example], target: Path, form: str, with_labels: bool) -> None:
    spans = SPANS if any(example.aspect for example in examples) else {}
    labels = {"label": pa.string()} if with_labels else {}
    schema = pa.schema({"text": pa.string()} | spans | labels)
    if form in ("csv", "tsv", EXCEL_CSV):
        examples = [_guarded(example) for example in examples]
    rows = [{name: getattr(example, name) for name in schema.names} for example in examples]
    with open_output(target) as file:
        write_rows(file, form, schema, [rows])


def _guarded(example: Example) -> Example:
    """The offsets must hold in the text as it is written, after the guard against formulas."""
    text, start, end = inert(example.text), example.start, example.end
    if start is None or end is None:
        return example
    shift = len(text) - len(example.text)
    return example._replace(text=text, start=start + shift, end=end + shift)
