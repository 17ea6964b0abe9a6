"""The sheet that `analyze --unsure` writes, as a person has corrected it: an opinion a row."""

from collections.abc import Iterable, Mapping, Sequence

from sentihop.corpus.options import ReadOptions
from sentihop.formats import terms
from sentihop.formats.cells import as_text, given_offsets
from sentihop.formats.columns import key_of
from sentihop.formats.marks.marked import Mark, MarkedText, marked_stream
from sentihop.formats.rows import Record, RowStream
from sentihop.formats.writing.formulas import inert

OFFSETS = ("start", "end", "opinion_start", "opinion_end")
COLUMNS = ("line", "text", "aspect", "opinion", "label", "wrong", "sureness", *OFFSETS)
NO_WORDS = "the opinion words are not in the text, and there is no aspect"
NO_LABEL = "an opinion has no label, so its whole review is left out"
_NOT_WRONG = ("", "0", "0.0", "no", "n", "false", "-", "ok", "right", "correct")


def is_sheet(columns: Sequence[str], options: ReadOptions) -> bool:
    is_ours = {"text", "aspect", "opinion", "label", "wrong"} <= set(map(key_of, columns))
    named = {key: getattr(options, key) for key in ("text", "aspect", "label")}
    return is_ours and all(name is None or key_of(name) == key for key, name in named.items())


def sheet_stream(
    name: str, columns: Sequence[str], records: Iterable[Record], options: ReadOptions
) -> RowStream:
    """Rows may be in any order, and one without a text has the text of the row above.

    A text whose opinions are all marked as wrong stays, as a text that has none.
    """
    column_of = {key_of(column): column for column in columns}
    texts: dict[object, tuple[MarkedText, list[Mark]]] = {}
    text = ""
    for record in records:
        cells = {key: _typed(record.cells.get(column_of.get(key_of(key), ""))) for key in COLUMNS}
        text = cells["text"] if cells["text"].strip() else text
        marked = MarkedText(record.line, {"text": text}, text, fault=record.reason)
        _, marks = texts.setdefault(record.line if record.reason else text, (marked, []))
        cells = {key: cell.strip() for key, cell in cells.items()}
        is_wrong = cells["wrong"].lower() not in _NOT_WRONG or cells["label"].lower() == "wrong"
        if not is_wrong and (cells["aspect"] or cells["opinion"]):
            marks.append(_mark(text, cells, record.line))
    return marked_stream(name, ["text"], (_whole(*pair) for pair in texts.values()), options)


def _whole(marked: MarkedText, marks: list[Mark]) -> MarkedText:
    """Leave out a text with an unlabelled opinion: it would teach that those words are none."""
    lacking = next((mark for mark in marks if not mark.label), None)
    if lacking and not marked.fault:
        return marked._replace(line=lacking.line or marked.line, fault=NO_LABEL)
    return marked._replace(marks=marks)


def _mark(text: str, cells: Mapping[str, str], line: int) -> Mark:
    """People correct the words and not the offsets, so offsets only choose among occurrences."""
    aspect, words = cells["aspect"], cells["opinion"]
    offsets = given_offsets(cells["start"], cells["end"], aspect)
    word_offsets = given_offsets(cells["opinion_start"], cells["opinion_end"], words)
    offsets, word_offsets = _holding(text, aspect, offsets), _holding(text, words, word_offsets)
    is_lost = not aspect and not word_offsets and not terms.occurrences(text, words)
    fault = NO_WORDS if is_lost else None
    return Mark(aspect, offsets, cells["label"], words, word_offsets, line=line, fault=fault)


def _holding(text: str, term: str, offsets: terms.Span | None) -> terms.Span | None:
    return terms.place(text, term, offsets, True).span if term and offsets else None


def _typed(cell: object) -> str:
    """The cell, without the apostrophe that kept a spreadsheet from running it as a formula."""
    text = as_text(cell)
    return text[1:] if text.startswith("'") and inert(text[1:]) == text else text
