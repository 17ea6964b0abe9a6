"""Offsets from tools that run in a browser, such as doccano, which count an emoji as two."""

from collections.abc import Iterable, Iterator

from sentihop.formats import terms
from sentihop.formats.marks.marked import Mark, MarkedText
from sentihop.formats.rows import peek

RECOUNTED = "the offsets count an emoji as two characters, and are moved to match"


def recounted(texts: Iterable[MarkedText], is_likely: bool) -> Iterator[MarkedText]:
    """Recount offsets that come without a term, if they give more whole words in UTF-16.

    Their own text decides that, or else the file's first records, or else `is_likely`.
    """
    head, texts = peek(texts)
    usual = sum(map(_evidence, head)) or int(is_likely)
    for text in texts:
        if text.text.isascii() or (_evidence(text) or usual) <= 0:
            yield text
            continue
        marks = [mark if mark.term else _moved(text.text, mark) for mark in text.marks]
        yield text._replace(
            marks=marks, repairs=text.repairs + (RECOUNTED,) * (marks != text.marks)
        )


def _evidence(text: MarkedText) -> int:
    """Above 0 if the marks fit the text better in UTF-16."""
    marks = () if text.text.isascii() else text.marks
    return sum(_fits(text.text, _moved(text.text, m)) - _fits(text.text, m) for m in marks)


def _moved(text: str, mark: Mark) -> Mark:
    """The mark with its offsets read as UTF-16. Those beyond the end stay, and count as wrong."""
    units = len(text.encode("utf_16_le", "replace")) // 2
    if mark.offsets is None or not 0 <= mark.offsets[0] < mark.offsets[1] <= units:
        return mark
    return mark._replace(offsets=terms.from_utf_16(text, mark.offsets))


def _fits(text: str, mark: Mark) -> bool:
    if mark.offsets is None or not 0 <= mark.offsets[0] < mark.offsets[1] <= len(text):
        return False
    quoted = text[slice(*mark.offsets)]
    if mark.term:
        return quoted == mark.term
    return terms.is_whole_words(text, mark.offsets) and quoted[0].isalnum()
