"""Other datasets' training examples, cleared of every text that a model is ever scored on."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from sentihop.core.records import Example
from sentihop.text.same_text import text_key

HELD_OUT = "the dataset, or a source's validation or test split, has its text"
OTHER_LABEL = "the dataset does not have its label"


class Source(NamedTuple):
    examples: list[Example]  # of its training split
    held_out: list[str]  # the texts of its validation and test splits


def cleared(
    sources: Mapping[str, Source], held_out: Iterable[str], labels: set[str | None]
) -> dict[str, tuple[list[Example], Counter[str]]]:
    """Each source's usable examples, and how many were left out for each reason.

    `held_out` and `labels` are those of the dataset that the examples are for.
    """
    barred = set(map(text_key, chain(held_out, *(s.held_out for s in sources.values()))))
    result = {}
    for name, source in sources.items():
        kept, reasons = [], Counter[str]()
        for example in source.examples:
            if text_key(example.text) in barred:
                reasons[HELD_OUT] += 1
            elif example.label not in labels:
                reasons[OTHER_LABEL] += 1
            else:
                kept.append(example)
        result[name] = kept, reasons
    return result
