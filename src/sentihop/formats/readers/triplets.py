"""A text, `####`, and its opinions: the triplets of ASTE and TASD, and the quads of ASQP."""

import re
from collections.abc import Iterator
from typing import Any

from sentihop.corpus.options import ReadOptions
from sentihop.formats.cells import parse_literal
from sentihop.formats.input_file import InputFile
from sentihop.formats.marks.marked import Mark, MarkedText, marked_stream
from sentihop.formats.marks.tuples import triples_have_words, tuple_marks
from sentihop.formats.readers.plain import filled
from sentihop.formats.readers.tagged import TAG, tagged_marks
from sentihop.formats.rows import RowStream, peek

# After the opinions, DMASTE has the product's department, and the first ASTE its opinion words.
LINE = re.compile(rf"(.*?)####\s*((?:\[|\S{{1,60}}=(?:{TAG})(?!\S)).*?)(?:####(.*))?")
NO_LIST = "the line has no list of opinions after ####, or one that is broken or over the limit"


def read_triplets(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    head, parsed = peek((number, *_parts(line)) for number, line in filled(lines))
    columns = ["text", "extra"] if any(extra for *_, extra in head) else ["text"]
    has_words = triples_have_words([(text, entries) for _, text, entries, _ in head])

    def texts() -> Iterator[MarkedText]:
        for number, text, entries, extra in parsed:
            cells = dict(zip(columns, (text, extra), strict=False))
            yield MarkedText(number, cells, text, tuple_marks(text, entries, has_words))

    return marked_stream("triplets", columns, texts(), options)


def _parts(line: str) -> tuple[str, list[Any], str | None]:
    """The text, the entries of its list, and what follows them."""
    if not (match := LINE.fullmatch(line)):
        return line.partition("####")[0].strip(), [Mark(fault=NO_LIST)], None
    text, given, extra = match[1].strip(), match[2], match[3]
    if not given.startswith("[") or re.match(rf"\[\S*=(?:{TAG})(?!\S)", given):
        pairs = [pair.rpartition("=") for pair in given.split()]
        text, marks = tagged_marks([word for word, _, _ in pairs], [tag for *_, tag in pairs])
        return text, marks, extra
    entries = parse_literal(given)
    return text, entries if isinstance(entries, list) else [Mark(fault=NO_LIST)], extra
