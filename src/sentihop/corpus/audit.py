"""Examples that stand in a file more than once, with the same label or with different ones."""

from collections import defaultdict
from typing import NamedTuple

from sentihop.corpus.read import Corpus


class Repeats(NamedTuple):
    """Groups of line numbers, one for each example that is repeated."""

    duplicates: list[list[int]]
    contradictions: list[list[int]]


def find_repeats(corpus: Corpus) -> Repeats:
    """Examples are the same if their texts and aspect spans are, whatever the case and spacing."""
    groups = defaultdict(list)
    for line, (text, start, end, label, _) in zip(corpus.lines, corpus.examples, strict=True):
        parts = [text] if start is None else [text[:start], text[start:end], text[end:]]
        groups[tuple(" ".join(part.casefold().split()) for part in parts)].append((line, label))

    repeats = Repeats([], [])
    for group in groups.values():
        if len(group) > 1:
            labels = {label for _, label in group if label is not None}
            kind = repeats.contradictions if len(labels) > 1 else repeats.duplicates
            kind.append([line for line, _ in group])
    return repeats
