"""Recognising a file's format, by its content first and its suffix second, and opening it."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from sentihop.corpus.options import Format, ReadOptions, spelled
from sentihop.formats import limits
from sentihop.formats.input_file import InputFile
from sentihop.formats.readers.delimited import read_delimited
from sentihop.formats.readers.delimiters import is_table, sniff_header
from sentihop.formats.readers.json_records import read_json, read_json_lines
from sentihop.formats.readers.plain import MARKER, filled, read_text, read_three_line
from sentihop.formats.readers.semeval import read_semeval
from sentihop.formats.readers.tagged import is_tagged, read_tagged
from sentihop.formats.readers.triplets import LINE, read_triplets
from sentihop.formats.rows import RowStream
from sentihop.formats.tables.header import may_be_header

_READERS_OF_LINES = {
    "csv": read_delimited,
    "tsv": read_delimited,
    "jsonl": read_json_lines,
    "json": read_json,
    "arts": read_json,
    "three_line": read_three_line,
    "triplets": read_triplets,
    "tagged": read_tagged,
    "text": read_text,
}
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file. Save it as .xlsx or CSV.",
    b"\x1f\x8b": "is compressed twice. Unpack it with gunzip.",
    b"\x28\xb5\x2f\xfd": "is compressed with Zstandard. Unpack it with unzstd.",
    b"{\\rtf": "is rich text. Save it as plain text.",
    b"%PDF-": "is a PDF. Give the texts as CSV or plain text.",
}
_XML = re.compile(rb"\s*<(\?xml|!DOCTYPE|!--|sentences\b|Reviews\b|[^<>]*>\s*<sentences?\b)")
_LABEL = r"(?:pos|neg|neu|positive|negative|neutral)"
_SHOWN = 200  # characters at each end of a line that are looked at

# What most lines have -> the pattern, and the fewest such lines that are no accident.
_SIGNS = {
    "fields between #### or |||": (r"\S ?(?:####|\|\|\|)|\]##|^##\w", 1),
    "a label of fastText": (r"__label__", 1),
    "markers round an aspect": (r"\$T\$|\$LABEL\$|!sent!|\[(?:[BE]-)?ASP\]", 1),
    "lists, objects or trees": (
        r"""^\{\s*['"]|^\[\s*[\[{("']|^\(['"]|^\(\w+ \(|\[[(\[{]['"\[]""",
        1,
    ),
    "markup": (r"^</?(?!(?:p|br|div|span|b|i|li)\b)[a-z][\w:-]*(?: [^>]*)?>", 2),
    "keys and values": (r"^(?:- )?(?-i:[a-z])[\w/]*: ", 4),
    "a tag on every word": (r"^(?:\S+[/_=|](?-i:[A-Z][A-Z$-]*|[.,]) ){2}", 1),
    "a word and a tag": (r"^\S+ (?-i:[A-Z][A-Z-]*)$", 5),
    "a label beside the text": (
        rf"^{_LABEL}\s*[,;:|\t]|^(?:pos|neg|neu) |(?:[,;:|@\t]|[.!?] | -)\s*[(\[]?{_LABEL}[)\]]?$",
        2,
    ),
    "a number beside the text": (r"^-?\d[ ,;|] ?(?!stars?\b|out of)\D|[.!?,;|] -?\d$", 3),
}


def open_rows(source: InputFile, options: ReadOptions) -> RowStream:
    name = options.format or _format_of_bytes(source)
    if name == "semeval":
        return read_semeval(source, options)
    if name == "excel":  # this library and the next are slow to import
        from sentihop.formats.readers.excel import read_excel

        return read_excel(source, options)
    if name == "parquet":
        from sentihop.formats.readers.parquet import read_parquet

        return read_parquet(source, options)

    is_json = name in ("json", "arts") or source.suffix == ".json" or source.head[:2] == b"[{"
    lines = source.lines(limits.JSON_LINE_CHARACTERS if is_json else None)
    head = list(islice(lines, limits.HEADER_ROWS))
    if len(head) < limits.HEADER_ROWS and not "".join(head).strip():
        raise source.error("is empty. Give a file with at least one text.")
    name = name or _format_of_lines(source, head, options)
    return _READERS_OF_LINES[name](source, chain(head, lines), options)


def _format_of_bytes(source: InputFile) -> Format | None:
    for signature, message in _UNSUPPORTED.items():
        if source.head.startswith(signature):
            raise source.error(message)
    if source.head.startswith(b"PK\x03\x04"):
        return "excel"
    if source.head.startswith(b"PAR1") or source.suffix == ".parquet":
        return "parquet"
    letters = source.head[:200].translate(None, b"\0\xef\xbb\xbf\xfe\xff")  # no BOM, no UTF-16
    return "semeval" if _XML.match(letters) or source.suffix == ".xml" else None


def _format_of_lines(source: InputFile, head: Sequence[str], options: ReadOptions) -> Format:
    lines = [line for _, line in filled(head)] or [""]
    first = lines[0]
    if source.suffix in (".jsonl", ".ndjson") and not first.startswith("["):
        return "jsonl"
    objects = [line for line in lines if re.match(r"""\{\s*["']""", line) and line[-1] == "}"]
    are_most = 2 * len(objects) > len(lines) and not first.startswith(("[", "{"))
    if len(lines) > 1 and (objects[:1] == [first] or are_most):
        return "jsonl"
    if source.suffix in (".json", ".jsonl") or re.match(r'(\[\s*)?\{\s*"', "".join(lines[:3])):
        return "json"
    if options.no_header:
        return "csv"
    # A lone `review` among the first lines is more likely a text than a header.
    header = sniff_header(head, options)
    if header.score < 2:
        if 2 * sum("####" in line and bool(LINE.fullmatch(line)) for line in lines) >= len(lines):
            return "triplets"
        if source.suffix in (".atepc", ".conll") or is_tagged(lines):
            return "tagged"
    if source.suffix in (".csv", ".tsv"):
        return "csv"
    if MARKER in first or 4 * sum(MARKER in line for line in lines) > len(lines):
        return "three_line"
    opens_with_header = header.score > 0 and head[header.line - 1].strip() == first
    names_columns = header.score > 0 or may_be_header(header.cells)
    has_header = header.score > 1 or opens_with_header or (names_columns and is_table(lines))
    if has_header or options.text or options.aspect or options.label:
        return "csv"
    _refuse_structure(source, lines)
    return "text"


def _refuse_structure(source: InputFile, lines: Sequence[str]) -> None:
    """Refuse a file whose first lines, if read as plain texts, would hold their labels."""
    anyway = f"To read each line as one text, pass {spelled('format', 'text')}."
    ends = [line if len(line) < 2 * _SHOWN else line[:_SHOWN] + line[-_SHOWN:] for line in lines]
    if is_table(lines):
        raise source.error(
            "looks like a table, and none of its columns has a usual name for a text. Name it "
            f"with {spelled('text')}. If the header is missing, pass {spelled('no_header')}. "
            + anyway
        )
    for sign, (pattern, fewest) in _SIGNS.items():
        found = [line for line in ends if re.search(pattern, line, re.IGNORECASE)]
        if len(found) >= fewest and len(found) > 0.6 * len(lines):
            raise source.error(
                f"has {sign}, as in {found[0][:60]!r}, and fits no known format. Save it as CSV "
                f"with the columns text, aspect and label, or see docs/formats.md. {anyway}"
            )
