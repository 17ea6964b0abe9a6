"""From what a caller asks about to an example that a model can score, or the reason it cannot."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example
from sentihop.formats import cells, terms
from sentihop.predict.answers import Prediction

Aspect = str | tuple[int, int]  # a term, or the offsets of text[start:end]
Query = str | tuple[str, Aspect | None] | Example

NEEDS_ASPECT = "the model judges an aspect of a text, and none is given"
TAKES_NO_ASPECT = "the model judges whole texts, and an aspect is given"
# A batch ends at either bound, so that long texts take no more memory than short ones.
BATCH_EXAMPLES, BATCH_CHARACTERS = 4096, 400_000
SHOWN_SPANS = 5

Item = TypeVar("Item")


def resolve(query: Query, has_aspects: bool) -> Example | Prediction:
    """The example to score, or else the prediction that says why there is none."""
    text: object
    aspect: object
    if isinstance(query, Example):
        text, aspect = query.text, None if query.start is None else (query.start, query.end)
    elif isinstance(query, tuple | list) and len(query) == 2:
        text, aspect = query
    else:
        text, aspect = query, None
    if not isinstance(text, str):
        if not _is_missing(text):
            raise TypeError(f"Give a text or a (text, aspect) pair, not {query!r:.80}.")
        text = ""

    if reason := cells.text_fault(text):
        return unscored(text, aspect, reason)
    if not has_aspects:
        return Example(text) if aspect is None else unscored(text, aspect, TAKES_NO_ASPECT)
    span, reason = _place(text, aspect)
    return Example(text, *span) if span else unscored(text, aspect, reason)


def unscored(text: str, aspect: object, reason: str | None) -> Prediction:
    term = aspect if isinstance(aspect, str) else None
    return Prediction(text, term, None, None, None, None, reason=reason)


def refusal(prediction: Prediction) -> SentihopError:
    """An unscored prediction's reason as an error, with the remedy."""
    text, term, reason = prediction.text, prediction.aspect, prediction.reason
    remedy = {
        NEEDS_ASPECT: "Name it, as with --aspect, or use a model of the sentence task.",
        TAKES_NO_ASPECT: "Leave it out, or use a model of the aspect task.",
        terms.NOT_FOUND: "Spell it as the text does, or give its offsets.",
        terms.NO_ASPECT: "Give a term that the text holds.",
        terms.NULL_TARGET: "Give a term that the text holds.",
        terms.BAD_OFFSETS: f"Give a start and a greater end from 0 to {len(text)}, round a word.",
        cells.TOO_LONG: "Give it in parts.",
    }.get(reason or "", "Mend the text.")
    if reason == terms.REPEATED and term:
        spans = terms.occurrences(text, term.strip())[:SHOWN_SPANS]
        options = " or ".join(f"--span {start}:{end}" for start, end in spans)
        remedy = f"Choose with {options}; in Python, give an aspect such as {spans[0]}."
    subject = f"{term[:60]!r} in {text[:60]!r}" if term else repr(text[:60])
    return SentihopError(f"Cannot judge {subject}: {reason}. {remedy}")


def batches(
    items: Iterable[Item], text_of: Callable[[Item], str], size: int | None = None
) -> Iterator[list[Item]]:
    batch, characters = [], 0
    for item in items:
        batch.append(item)
        characters += len(text_of(item))
        if len(batch) == (size or BATCH_EXAMPLES) or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _place(text: str, aspect: object) -> tuple[tuple[int, int] | None, str | None]:
    if isinstance(aspect, str):
        return terms.place(text, term) if (term := aspect.strip()) else (None, terms.NO_ASPECT)
    if _is_missing(aspect):
        return None, NEEDS_ASPECT
    match aspect:
        case (int() | np.integer() as start, int() | np.integer() as end):
            if 0 <= start < end <= len(text) and not text[start:end].isspace():
                return (int(start), int(end)), None
            return None, terms.BAD_OFFSETS
    raise TypeError(f"An aspect is a term or a (start, end) pair of integers, not {aspect!r:.80}.")


def _is_missing(value: object) -> bool:
    """None, or the NaN or NA that a data frame has for an empty cell."""
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or type(value).__name__ == "NAType"
