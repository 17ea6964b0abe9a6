"""A text, `####`, and its opinions: the triplets of ASTE and TASD, and the quads of ASQP."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from sentihop.corpus.options import ReadOptions
from sentihop.formats import limits, terms
from sentihop.formats.cells import text_fault
from sentihop.formats.input_file import InputFile
from sentihop.formats.literals import parse_literal
from sentihop.formats.marked import (
    POLARITIES,
    POLARITY_WORDS,
    UNKNOWN_MARK,
    Mark,
    MarkedText,
    marked_stream,
)
from sentihop.formats.plain import filled
from sentihop.formats.rows import RowStream
from sentihop.formats.tagged import TAG, tagged_marks

# After the opinions, DMASTE has the product's department, and the first ASTE its opinion words.
LINE = re.compile(rf"(.*?)####\s*((?:\[|\S{{1,60}}=(?:{TAG})(?!\S)).*?)(?:####(.*))?")
NO_LIST = "the line has no list of opinions after ####, or one that is broken or over the limit"
BAD_INDEXES = "the word indexes are not in the text"


def read_triplets(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    parsed = ((number, *_parts(line)) for number, line in filled(lines))
    head = list(islice(parsed, limits.FIRST_RECORDS))
    columns = ["text", "extra"] if any(extra for *_, extra in head) else ["text"]
    has_words = triples_have_words([(text, entries or []) for _, text, entries, _ in head])

    def texts() -> Iterator[MarkedText]:
        for number, text, entries, extra in chain(head, parsed):
            cells = dict(zip(columns, (text, extra), strict=False))
            marks = (
                [Mark(fault=NO_LIST)] if entries is None else tuple_marks(text, entries, has_words)
            )
            yield MarkedText(number, cells, text, marks)

    return marked_stream("triplets", columns, texts(), options)


def _parts(line: str) -> tuple[str, list[Any] | None, str | None]:
    """The text, the entries of its list, and what follows them."""
    if not (match := LINE.fullmatch(line)):
        return line.partition("####")[0].strip(), None, None
    text, given, extra = match[1].strip(), match[2], match[3]
    if not given.startswith("[") or re.match(rf"\[\S*=(?:{TAG})(?!\S)", given):
        pairs = [pair.rpartition("=") for pair in given.split()]
        text, marks = tagged_marks([word for word, _, _ in pairs], [tag for *_, tag in pairs])
        return text, marks, extra
    entries = parse_literal(given)
    return text, entries if isinstance(entries, list) else None, extra


def triples_have_words(texts: Sequence[tuple[str, list[Any]]]) -> bool:
    """Between aspect and label, ASTE has words of the text, and TASD a category."""
    found = [
        bool(terms.occurrences(text, entry[1]))
        for text, entries in texts
        for entry in entries
        if _is_strings(entry) and len(entry) == 3 and not terms.is_null(entry[1], text)
    ]
    return sum(found) > 0.8 * len(found)


def tuple_marks(text: str, entries: Sequence[Any], has_words: bool) -> list[Mark]:
    words = [] if text_fault(text) else [match.span() for match in re.finditer(r"\S+", text)]
    return [_mark(entry, text, words, has_words) for entry in entries]


def _is_strings(entry: object) -> bool:
    return isinstance(entry, list | tuple) and all(isinstance(part, str) for part in entry)


def _mark(entry: Any, text: str, words: Sequence[terms.Span], has_words: bool) -> Mark:
    if isinstance(entry, Mark):
        return entry
    if not isinstance(entry, list | tuple) or not 2 <= len(entry) <= 4:
        return Mark(fault=UNKNOWN_MARK)
    parts = [terms.NULL if part is None else part for part in entry]
    # The label is the part that reads like one, or else is in its usual place.
    places = [i for i, part in enumerate(parts) if i and str(part).lower() in POLARITY_WORDS]
    at = places[0] if places else min(2, len(parts) - 1)
    label = "" if isinstance(parts[at], list | tuple) else str(parts.pop(at))
    mark = Mark(label=POLARITIES.get(label.lower(), label))
    aspect, *others = parts
    if _is_strings(parts):
        is_words = len(others) == 1 and (has_words or at == 1)
        category, opinion, *_ = [""] * is_words + others + ["", ""]
        return mark._replace(term=aspect, words=opinion, category=category)
    try:
        span = _span(aspect, words)
        opinion_span = next((_span(o, words) for o in others if not isinstance(o, str)), None)
    except TypeError:
        return mark._replace(fault=UNKNOWN_MARK)
    except IndexError:
        return mark._replace(fault=BAD_INDEXES)
    return mark._replace(
        term=text[slice(*span)] if span else terms.NULL,
        offsets=span,
        words=text[slice(*opinion_span)] if opinion_span else "",
        word_offsets=opinion_span,
        category=next((o for o in others if isinstance(o, str) and o != terms.NULL), ""),
    )


def _span(indexes: Any, words: Sequence[terms.Span]) -> terms.Span | None:
    """Files list each word of a span, or only its first and last. -1 stands for none."""
    if indexes == terms.NULL or all(index == -1 for index in indexes):
        return None
    if min(indexes) < 0:
        raise IndexError
    return words[min(indexes)][0], words[max(indexes)][1]
