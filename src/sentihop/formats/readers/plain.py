"""Plain text with one text a line, and the three-line `$T$` format of ABSA-PyTorch and PyABSA."""

from collections.abc import Iterable, Iterator

from sentihop.core.records import Example
from sentihop.corpus.options import ReadOptions
from sentihop.formats.cells import clean_label, interpret, text_fault
from sentihop.formats.input_file import InputFile
from sentihop.formats.rows import Record, Row, RowStream

MARKER = "$T$"
SEVERAL_MARKERS = f"the text has {MARKER} more than once, and the first is taken as the aspect"
NOT_THREE = f"the example is not three lines: a text with {MARKER}, its aspect and its label"
_POLARITIES: dict[str | None, str] = {"1": "positive", "0": "neutral", "-1": "negative"}


def read_text(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    records = (Record(number, {"text": text}) for number, text in filled(lines))
    roles = {"text": "text"}
    return RowStream("text", ["text"], roles, interpret(records, roles, options))


def read_three_line(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    """Each example is a text with `$T$` in place of its aspect, then the aspect, then the label."""
    groups: list[list[tuple[int, str]]] = []
    for number, line in filled(lines):
        if MARKER in line or not groups or len(groups[-1]) == 3:
            groups.append([])
        groups[-1].append((number, line))
    triples = [group for group in groups if len(group) == 3 and MARKER in group[0][1]]
    # Beside other numbers, such as in 0, 1, 2, the digits 0 and 1 mean something else.
    labels = {clean_label(triple[2][1]) for triple in triples}
    names = _POLARITIES if labels <= _POLARITIES.keys() else {}

    def rows() -> Iterator[Row]:
        for group in groups:
            if len(group) < 3 or MARKER not in group[0][1]:
                yield Row(group[0][0], {"text": group[0][1]}, "", None, NOT_THREE)
                continue
            (line, marked), (_, term), (_, given) = group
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


def filled(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. Files that were joined each bring their byte-order mark."""
    stripped = (line.lstrip("\ufeff").strip() for line in lines)
    return ((number, text) for number, text in enumerate(stripped, 1) if text)
