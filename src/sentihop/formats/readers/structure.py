"""Telling plain text from a file that has a structure, but none that a reader knows."""

import re
from collections import Counter
from collections.abc import Sequence

from sentihop.corpus.options import spelled
from sentihop.formats.input_file import InputFile

_LABEL = r"(?:pos|neg|neu|positive|negative|neutral)"
_NAME = r"[^,;|\t\s.!?][^,;|\t.!?]{0,40}"
_HEADER = re.compile(rf"{_NAME}([,;|\t]){_NAME}(?:\1{_NAME})*")  # prose has a space after a comma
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


def refuse_structure(source: InputFile, lines: Sequence[str]) -> None:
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


def tight_delimiters(line: str, delimiter: str) -> int:
    """How often the delimiter stands as it does in a table: not before a space, nor in 1,000."""
    if delimiter == "\t":
        return line.count("\t")
    thousands = len(re.findall(r"\d,\d00(?:\s|$)", line)) if delimiter == "," else 0
    return line.count(delimiter) - line.count(delimiter + " ") - thousands


def is_table(lines: Sequence[str]) -> bool:
    header = _HEADER.fullmatch(lines[0])
    if header and lines[1:] and tight_delimiters(lines[0], header[1]) and header[1] in lines[1]:
        return True
    if sum("\t" in line or " | " in line for line in lines) > max(1, 0.6 * len(lines)):
        return True
    for delimiter in ",;|":
        bare = (re.sub(r'"[^"]*"', "x", line) for line in lines)
        counts = Counter(tight_delimiters(line, delimiter) for line in bare)
        if any(width and n > max(1, 0.7 * len(lines)) for width, n in counts.items()):
            return True
    return False
