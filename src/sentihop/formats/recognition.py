"""Recognising a file's format, by its content first and its suffix second, and opening it."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from sentihop.formats import limits
from sentihop.formats.delimited import read_delimited, sniff_header
from sentihop.formats.input_file import InputFile
from sentihop.formats.json_records import read_json, read_json_lines
from sentihop.formats.options import Format, ReadOptions
from sentihop.formats.plain import MARKER, read_text, read_three_line
from sentihop.formats.rows import RowStream
from sentihop.formats.semeval import read_semeval

_READERS_OF_LINES = {
    "csv": read_delimited,
    "tsv": read_delimited,
    "jsonl": read_json_lines,
    "json": read_json,
    "arts": read_json,
    "three_line": read_three_line,
    "text": read_text,
}
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file. Save it as .xlsx or CSV.",
    b"\x1f\x8b": "is compressed. Unpack it with gunzip.",
    b"%PDF-": "is a PDF. Give the texts as CSV or plain text.",
}
_XML = re.compile(rb"\s*<(\?xml|!DOCTYPE|!--|sentences\b|Reviews\b)")


def open_rows(source: InputFile, options: ReadOptions) -> RowStream:
    name = options.format or _format_of_bytes(source)
    if name == "semeval":
        return read_semeval(source, options)
    if name == "excel":  # this library and the next are slow to import
        from sentihop.formats.excel import read_excel

        return read_excel(source, options)
    if name == "parquet":
        from sentihop.formats.parquet import read_parquet

        return read_parquet(source, options)

    lines = source.lines()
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
    filled = [line.strip() for line in head if line.strip()] or [""]
    first = filled[0]
    if source.suffix in (".jsonl", ".ndjson") and not first.startswith("["):
        return "jsonl"
    if re.match(r'\{\s*"', first) and first.endswith("}") and len(filled) > 1:
        return "jsonl"
    if source.suffix in (".json", ".jsonl") or re.match(r'(\[\s*)?\{\s*"', "".join(filled[:3])):
        return "json"
    if source.suffix in (".csv", ".tsv"):
        return "csv"
    if MARKER in first:
        return "three_line"
    # A lone `review` among the first lines is more likely a text than a header.
    header = sniff_header(head, options)
    opens_with_header = header.score > 0 and head[header.line - 1].strip() == first
    names_columns = options.text or options.aspect or options.label
    return "csv" if header.score > 1 or opens_with_header or names_columns else "text"
