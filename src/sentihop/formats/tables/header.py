"""Finding a table's header, and telling it from the rows above and below it."""

from collections.abc import Iterable, Sequence
from statistics import median

from sentihop.corpus.options import ReadOptions
from sentihop.formats.columns import column_names, key_of, named_columns
from sentihop.formats.rows import Record
from sentihop.formats.tables.prose import Contents, is_datum
from sentihop.formats.tables.text_columns import Sample, is_heading

_QUALTRICS_COLUMNS = {"startdate", "enddate", "recordeddate", "responseid"}
_FURTHER_ROWS = 2


def header_score(cells: Iterable[object], options: ReadOptions) -> int:
    """How many roles the cells name. Without a text column they are no header, and score 0."""
    found = named_columns([str(cell) for cell in cells if cell is not None], options)
    return sum(map(bool, found.values())) if found["text"] else 0


def find_header(rows: Sequence[Sequence[object]], options: ReadOptions) -> tuple[int, int]:
    """The score and index of the likeliest header."""
    if not rows:
        return 0, 0
    scores = [header_score(cells, options) for cells in rows]
    sizes = [sum(cell not in (None, "") for cell in cells) for cells in rows]
    # A title that reads `Reviews` is narrower than the table under it.
    width = median([size for size in sizes if size] or [0])
    best = max(range(len(rows)), key=lambda i: (scores[i], sizes[i] >= min(2, width)))
    # Under a row that is just as full, one cell that reads `review` is data, not a header.
    is_data = scores[best] == 1 and not options.text and 1 < sizes[best] <= max([0, *sizes[:best]])
    if scores[best] and not is_data:
        return scores[best], best
    # Failing names, it is the first fullest row. One with gaps stands above the rows with numbers.
    fullest = sizes.index(max(sizes))
    wordy = [i for i in range(fullest + 1) if sizes[i] > 1 and not _has_data(rows[i])]
    return 0, max(wordy, key=lambda i: sizes[i], default=fullest)


def is_header(columns: Sequence[str], texts: Sequence[str], sample: Sample) -> bool:
    """Whether a row with no usual name for a text is a header, and not the first review."""
    contents = {name: Contents(row.get(name) for row in sample) for name in columns}
    of_data = [name for name, cells in contents.items() if cells.filled and not cells.holds_text]
    if _has_data(of_data) or any(name in cells.filled for name, cells in contents.items()):
        return False
    are_codes = len(columns) > 1 and not any(" " in name for name in texts)
    return bool(of_data) or are_codes or any(map(is_heading, columns))


def may_be_header(cells: Sequence[str]) -> bool:
    return any(map(is_heading, cells)) and not any(map(is_datum, cells))


def further_header_rows(columns: Sequence[str], head: Sequence[Record]) -> int:
    """How many rows under the header are a survey's questions, kinds of answer or codes."""
    for index, record in enumerate(head[:_FURTHER_ROWS]):
        if any(str(cell).startswith('{"ImportId"') for cell in record.cells.values()):
            return index + 1
    if not head or head[0].reason or _has_data(head[0].cells.values()):
        return 0
    cells = {name: str(head[0].cells.get(name) or "").strip() for name in columns}
    if any(key_of(name) == key_of(cells[name]) in _QUALTRICS_COLUMNS for name in columns):
        return 1
    # The columns in which all the other rows have a number or a date.
    below = {name: [record.cells.get(name) for record in head[1:20]] for name in columns}
    typed = [name for name in columns if head[1:] and all(map(is_datum, below[name]))]
    has_words = sum(bool(Contents([cells[name]]).texts) for name in typed) > 1
    has_labels = any(cell == "Response" or is_heading(cell) for cell in cells.values())
    lacks_id = any(key_of(name) == "respondentid" and not cells[name] for name in columns)
    return (has_words and has_labels) or lacks_id or "Open-Ended Response" in cells.values()


def without_header(
    rows: Sequence[Sequence[object]], width: int, options: ReadOptions
) -> tuple[list[str], ReadOptions]:
    """Numbered columns. Unless they are named, the longest has the text, and a second the label."""
    columns = column_names([None] * width)
    sizes = [sum(len(str(row[i] or "")) for row in rows if i < len(row)) for i in range(width)]
    text = options.text or columns[sizes.index(max(sizes))]
    others = [name for name in columns if key_of(name) != key_of(text)]
    is_pair = width == 2 and options.label is None and not options.aspect
    label = others[0] if is_pair else options.label
    return columns, options.model_copy(update={"text": text, "label": label})


def _has_data(cells: Iterable[object]) -> bool:
    return any(map(is_datum, cells))
