"""Opinions as tuples of strings or of word indexes, as in ASTE, TASD and ASQP."""

import re
from collections.abc import Sequence
from typing import Any

from sentihop.formats import terms
from sentihop.formats.cells import text_fault
from sentihop.formats.marks.marked import POLARITIES, POLARITY_WORDS, UNKNOWN_MARK, Mark

BAD_INDEXES = "the word indexes are not in the text"


def triples_have_words(texts: Sequence[tuple[str, list[Any]]]) -> bool:
    """Whether a triple's middle part is opinion words, as in ASTE, and not TASD's category."""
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
