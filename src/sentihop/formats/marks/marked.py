"""From a text with its marked opinions to rows, the same for every format that has a list of them.

Each aspect becomes one example. Every opinion is kept beside it, in `Row.opinions`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sentihop.core.records import CONFLICT, Example, Opinion
from sentihop.corpus.options import ReadOptions
from sentihop.formats import terms
from sentihop.formats.cells import clean_label, text_fault
from sentihop.formats.columns import column_names
from sentihop.formats.rows import WITHOUT_ASPECTS, Row, RowStream, peek

MERGED = "a further opinion on the same span, merged with the first"
CASE = "the term is in another case than the text at its offsets"
NEAREST = "the term occurs more than once, and the one nearest to its opinion words is taken"
NO_WORDS = "the opinion words are not in the text, so the opinion is kept without them"
UNTIDY = "the offsets cut a word or take in a space (was the text edited after it was marked?)"
UNKNOWN_MARK = "an entry of the list is not an aspect or an opinion in any known form"
POLARITIES = {"pos": "positive", "neg": "negative", "neu": "neutral", "con": CONFLICT}
POLARITY_WORDS = {*POLARITIES, *POLARITIES.values(), "mixed"}
_FIELDS = ("aspect", "start", "end", "label", "opinion", "category")


class Mark(NamedTuple):
    """An opinion as a file gives it, before it is checked against the text."""

    term: str = ""
    offsets: terms.Span | None = None
    label: str = ""
    words: str = ""  # the opinion words
    word_offsets: terms.Span | None = None
    category: str = ""
    line: int | None = None  # if it differs from the text's line
    merges: bool = True  # whether other marks on the same span become one example with it
    fault: str | None = None


class MarkedText(NamedTuple):
    line: int
    cells: Mapping[str, object]
    text: str
    marks: Sequence[Mark] = ()
    fault: str | None = None
    categories: Sequence[Mark] = ()  # judgements of the whole text
    repairs: tuple[str, ...] = ()


def marked_stream(
    name: str,
    columns: list[str],
    texts: Iterable[MarkedText],
    options: ReadOptions,
    text_column: str = "text",
) -> RowStream:
    """A row for each aspect, and one for each text that has none. `columns` are the file's."""
    roles = {"text": text_column}
    if options.aspect == "":
        return RowStream(name, columns, roles, (_text_alone(text, None) for text in texts))
    head, texts = peek(texts)
    marks = [mark for text in head for mark in text.marks if name != "semeval"]
    fields = ["aspect", "start", "end", "label"]
    fields += ["opinion"] * any(mark.words for mark in marks)
    fields += ["category"] * any(mark.category for mark in marks)
    names = column_names([*columns, *fields])
    added = dict(zip(fields, names[len(columns) :], strict=True))
    rows = (row for text in texts for row in _rows(text, added, options))
    return RowStream(name, names, roles | added, rows)


def opinion_of(text: str, span: terms.Span | None, mark: Mark) -> tuple[Opinion, tuple[str, ...]]:
    """The opinion on the aspect at `span`, and what had to be repaired."""
    words = mark.word_offsets and terms.place(text, mark.words, mark.word_offsets, True).span
    has_words = bool(mark.words) and not terms.is_null(mark.words, text)
    if has_words and not words:
        words = terms.nearest(terms.occurrences(text, mark.words), [span or (0, 0)])
    start, end = span or (None, None)
    first, last = words or (None, None)
    opinion = Opinion(text, start, end, clean_label(mark.label), first, last, mark.category or None)
    return opinion, (NO_WORDS,) if has_words and not words else ()


def _text_alone(given: MarkedText, reason: str | None) -> Row:
    if fault := given.fault or text_fault(given.text):
        return Row(given.line, given.cells, "", None, fault)
    example = None if reason else Example(given.text)
    return Row(given.line, given.cells, given.text, example, reason, given.repairs)


def _rows(given: MarkedText, columns: Mapping[str, str], options: ReadOptions) -> Iterator[Row]:
    text, fault = given.text, given.fault or text_fault(given.text)
    rows: dict[object, Row] = {} if given.marks else {None: _text_alone(given, WITHOUT_ASPECTS)}
    for index, mark in enumerate(given.marks):
        start, end = mark.offsets or (None, None)
        term = mark.term or (text[start:end] if mark.offsets else None)
        values = (term, start, end, mark.label or None, mark.words or None, mark.category or None)
        value_of = dict(zip(_FIELDS, values, strict=True))
        cells = {**given.cells, **{column: value_of[field] for field, column in columns.items()}}
        row = Row(mark.line or given.line, cells, "" if fault else text, None, fault or mark.fault)
        if row.reason is None:
            row = _placed(row, mark._replace(label="") if options.label == "" else mark, options)
        key = (row.example.start, row.example.end) if row.example and mark.merges else index
        rows[key] = _merged(rows[key], row) if key in rows else row
    first, *others = rows.values()
    if given.marks and not fault:
        first = first._replace(repairs=(*given.repairs, *first.repairs))
    whole = [opinion_of(text, None, mark)[0] for mark in given.categories if not fault]
    yield first._replace(opinions=(*first.opinions, *(o._replace(whole_text=True) for o in whole)))
    yield from others


def _placed(row: Row, mark: Mark, options: ReadOptions) -> Row:
    text, term = row.text, mark.term.strip()
    span, note = terms.place(text, term, mark.offsets, options.ignore_case)
    if note == terms.OTHER_CASE:
        span, note = terms.place(text, term, mark.offsets, True)
        note = note or CASE
    if note == terms.REPEATED and (words := terms.occurrences(text, mark.words)):
        span, note = terms.nearest(terms.occurrences(text, term), words), NEAREST
    if span and not term and not terms.is_whole_words(text, span):
        quoted = text[slice(*span)]
        span, note = (span[1] - len(quoted.lstrip()), span[0] + len(quoted.rstrip())), UNTIDY
    if note == terms.NO_ASPECT and (mark.words or mark.category):
        note = terms.NULL_TARGET
    if span is None and note != terms.NULL_TARGET:
        return row._replace(reason=note)
    opinion, repairs = opinion_of(text, span, mark)
    if span is None:
        return row._replace(reason=note, repairs=repairs, opinions=(opinion,))
    repairs = (note, *repairs) if note else repairs
    example = Example(text, *span, opinion.label)
    return row._replace(example=example, repairs=repairs, opinions=(opinion,))


def _merged(first: Row, second: Row) -> Row:
    assert first.example is not None
    opinions = first.opinions + second.opinions
    labels = {opinion.label for opinion in opinions} - {None}
    label = CONFLICT if len(labels) > 1 else next(iter(labels), None)
    example = first.example._replace(label=label)
    repairs = (*first.repairs, MERGED, *second.repairs)
    return first._replace(example=example, repairs=repairs, opinions=opinions)
