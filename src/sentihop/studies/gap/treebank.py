"""Guesses at how the paper cut its texts, of which it says nothing.

The `$T$` files that go with this task are cut as the Penn Treebank is. That differs from spaCy's
way mostly in hyphens, slashes and brackets.
"""

from collections.abc import Callable, Container
from itertools import chain

import pyarrow as pa

from sentihop.core.records import TOKENS

BRACKETS = {"(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-", "{": "-lcb-", "}": "-rcb-"}


def as_treebank(tokens: pa.Table) -> pa.Table:
    def recut(words: list[str], text: str) -> list[str]:
        new: list[str] = []
        for word in words:
            is_link = len(new) > 1 and new[-1] in ("-", "/") and (new[-2][-1] + word[0]).isalnum()
            if is_link and "".join([*new[-2:], word]) in text.lower():
                new[-2:] = ["".join([*new[-2:], word])]
            else:
                new.append(word)
        return [BRACKETS.get(word, word) for word in new]

    return _rewritten(tokens, recut)


def without_unknown(tokens: pa.Table, known: Container[str]) -> pa.Table:
    return _rewritten(tokens, lambda words, text: [word for word in words if word in known])


def _rewritten(tokens: pa.Table, change: Callable[[list[str], str], list[str]]) -> pa.Table:
    """The words before, in and after each aspect change apart. An aspect never loses them all."""
    rows = tokens.to_pylist()
    for row in rows:
        words, start, end = row["words"], row["aspect_start"], row["aspect_end"]
        before, aspect, after = (
            change(part, row["text"]) for part in (words[:start], words[start:end], words[end:])
        )
        aspect = aspect or words[start:end]
        row["words"] = list(chain(before, aspect, after))
        row["aspect_start"], row["aspect_end"] = len(before), len(before) + len(aspect)
    return pa.Table.from_pylist(rows, TOKENS)
