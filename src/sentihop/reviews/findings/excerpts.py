"""The part of a review that goes with one opinion, so that no output repeats a long review."""

from dataclasses import replace
from typing import Any

from sentihop.reviews.findings.store import Mention
from sentihop.reviews.findings.summary import Span

LONGEST_SIDE = 300  # characters of a sentence before and after an opinion


def sentence_of(mention: Mention) -> Span:
    """Its sentence, with its aspect and its words wherever those stand."""
    marked = [at for span in (mention.aspect, mention.words) if span for at in span]
    left, right = min(marked, default=mention.first), max(marked, default=mention.first)
    first = min(left, max(mention.first, left - LONGEST_SIDE))
    return first, max(right, min(mention.last, right + LONGEST_SIDE))


def moved(mention: Mention, by: int) -> Mention:
    """With every offset greater by so much."""
    found, keys = mention.prediction, ("start", "end", "opinion_start", "opinion_end")
    offsets: dict[str, Any] = {
        key: at + by for key in keys if (at := getattr(found, key, None)) is not None
    }
    return mention._replace(
        prediction=replace(found, **offsets), first=mention.first + by, last=mention.last + by
    )
