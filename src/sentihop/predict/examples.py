"""A split of a dataset as a file, for any system to predict on or to learn from."""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from sentihop.core.records import Example
from sentihop.formats.writing.earlier_outputs import Kind
from sentihop.formats.writing.formulas import inert
from sentihop.formats.writing.output import Outputs
from sentihop.formats.writing.replacing import STDOUT, Protected
from sentihop.predict.table import EXCEL_CSV, schema_of, write_rows


def write_examples(
    examples: Sequence[Example],
    targets: Sequence[tuple[Path, str]],
    with_labels: bool,
    protected: Protected,
) -> None:
    """`targets` are the outputs with their formats: see `table.forms_of`."""
    contents = {}
    with Outputs(protected) as outputs:
        for path, form in targets:
            content = _content(examples, form, with_labels)
            # Examples look like a user's data, which is never replaced. The same bytes may stay.
            if path == STDOUT or not _holds(path, content):
                contents[outputs.add(path, Kind.EXAMPLES)] = content
        for output in outputs.in_order():
            with output.writing() as file:
                file.write(contents[output])


def _holds(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return path.is_file() and path.read_bytes() == content
    return False


def _content(examples: Sequence[Example], form: str, with_labels: bool) -> bytes:
    spans = ["aspect", "start", "end"] if any(example.aspect for example in examples) else []
    schema = schema_of(["text", *spans, "label"] if with_labels else ["text", *spans])
    if form in ("csv", "tsv", EXCEL_CSV):
        examples = [_guarded(example) for example in examples]
    rows = [{name: getattr(example, name) for name in schema.names} for example in examples]
    write_rows(file := BytesIO(), form, schema, [rows])
    return file.getvalue()


def _guarded(example: Example) -> Example:
    """The offsets must hold in the text as it is written, after the guard against formulas."""
    text, start, end = inert(example.text), example.start, example.end
    if start is None or end is None:
        return example
    shift = len(text) - len(example.text)
    return example._replace(text=text, start=start + shift, end=end + shift)
