"""Plain text with one text a line, and the three-line `$T$` format of ABSA-PyTorch and PyABSA."""

from collections.abc import Iterator

from sentihop.core.records import Example
from sentihop.formats.cells import clean_label, interpret, text_fault
from sentihop.formats.input_file import InputFile
from sentihop.formats.options import ReadOptions
from sentihop.formats.rows import Record, Row, RowStream

MARKER = "$T$"
SEVERAL_MARKERS = f"the text has {MARKER} more than once, and the first is taken as the aspect"
_POLARITIES: dict[str | None, str] = {"1": "positive", "0": "neutral", "-1": "negative"}


def read_text(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    records = (Record(number, {"text": text}) for number, text in _filled(lines))
    roles = {"text": "text"}
    return RowStream("text", ["text"], roles, interpret(records, roles, options))


def read_three_line(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    """Each example is a text with `$T$` in place of its aspect, then the aspect, then the label."""
    filled = list(_filled(lines))
    triples = [filled[i : i + 3] for i in range(0, len(filled), 3)]
    for triple in triples:
        if [MARKER in text for _, text in triple] != [True, False, False]:
            raise source.error(
                f"expected three lines from {triple[0][1][:60]!r} on: a text with {MARKER}, its "
                "aspect and its label. Add the missing line, or remove the extra one.",
                triple[0][0],
            )
    # Beside other numbers, such as in 0, 1, 2, the digits 0 and 1 mean something else.
    labels = {clean_label(triple[2][1]) for triple in triples}
    names = _POLARITIES if labels <= _POLARITIES.keys() else {}

    def rows() -> Iterator[Row]:
        for (line, marked), (_, term), (_, given) in triples:
            text, start = marked.replace(MARKER, term), marked.index(MARKER)
            cells, label = {"text": text, "aspect": term, "label": given}, clean_label(given)
            if reason := text_fault(text):
                yield Row(line, cells, "", None, reason)
            else:
                example = Example(text, start, start + len(term), names.get(label, label))
                repairs = (SEVERAL_MARKERS,) if marked.count(MARKER) > 1 else ()
                yield Row(line, cells, text, example, None, repairs)

    columns = ["text", "aspect", "label"]
    return RowStream("three_line", columns, {role: role for role in columns}, rows())


def _filled(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    return ((number, text) for number, line in enumerate(lines, 1) if (text := line.strip()))
