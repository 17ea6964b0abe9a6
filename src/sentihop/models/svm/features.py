"""The n-gram, parse and lexicon features of NRC-Canada's SemEval 2014 system.

That system's lexicons were built from millions of reviews and may not be redistributed, so this
is an approximation. Three stand in for them: see `lexicons.py`.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sentihop.models.base.model import Inputs

NEGATIONS = frozenset({"not", "n't", "n’t", "nt", "no", "never", "nothing", "without", "hardly"})
CLAUSE_ENDS = frozenset({",", ".", ";", ":", "!", "?", "but", "although", "though", "however"})
NEGATION_REACH = 4  # words
PARSE_REACH = 3  # edges
SCOPES = ("sentence", "aspect", "window", "clause", "parse", "nearness")


class Description(NamedTuple):
    """An example as the SVM sees it, before any lexicon is applied. L is its length."""

    ngrams: list[str]
    ids: np.ndarray  # [L]
    sign: np.ndarray  # [L], -1 on a negated word
    scopes: np.ndarray  # [scope, L], how much each word counts in each of SCOPES


@lru_cache(maxsize=4)  # the splits are scored once for each candidate C
def describe(inputs: Inputs, window: int) -> list[Description]:
    return [_describe(inputs, row, window) for row in range(len(inputs))]


def lexicon_features(description: Description, lexicons: np.ndarray) -> np.ndarray:
    """For each scope and lexicon [word id, lexicon]: the sum, greatest and least of the scores."""
    scores = lexicons[description.ids] * description.sign[:, None]
    scoped = description.scopes[:, :, None] * scores  # [scope, L, lexicon]
    return np.concatenate([np.arcsinh(scoped.sum(axis=1)), scoped.max(axis=1), scoped.min(axis=1)])


def _describe(inputs: Inputs, row: int, window: int) -> Description:
    sequences = inputs.sequences
    words = sequences.words_of(row)
    start, end = sequences.aspect_start[row], sequences.aspect_end[row]
    position = np.arange(len(words))
    distance = np.maximum(start - position, position + 1 - end).clip(min=0)
    is_context = distance > 0
    clause = np.cumsum([word in CLAUSE_ENDS for word in words])
    edges = _edges(inputs, row, is_context)
    scopes = {
        "sentence": is_context,
        "aspect": ~is_context,
        "window": is_context & (distance <= window),
        "clause": is_context & (clause >= clause[start]) & (clause <= clause[end - 1]),
        "parse": is_context & (edges <= PARSE_REACH),
        "nearness": is_context * 0.85**distance,
    }
    is_negated = np.fromiter(_negated(words), bool)
    marked = [f"not_{w}" if negated else w for w, negated in zip(words, is_negated, strict=True)]
    ngrams = {f"bigram {a} {b}" for a, b in pairwise(words)}
    for scope in SCOPES[:-1]:
        ngrams |= {f"{scope} {marked[i]}" for i in np.flatnonzero(scopes[scope])}
    padded = ["<s>", "<s>", *words[:start], "<aspect>", *words[end:], "</s>", "</s>"]
    for left, right in ((1, 3), (2, 4), (0, 3), (2, 5)):
        ngrams.add(" ".join(["around", *padded[start + left : start + right]]))
    weights = np.stack([scopes[scope] for scope in SCOPES])
    return Description(sorted(ngrams), sequences.ids_of(row), 1 - 2 * is_negated, weights)


def _negated(words: list[str]) -> Iterator[bool]:
    reach = 0
    for word in words:
        reach = 0 if word in CLAUSE_ENDS else reach
        yield reach > 0
        reach = NEGATION_REACH if word in NEGATIONS else reach - 1


def _edges(inputs: Inputs, row: int, is_context: np.ndarray) -> np.ndarray:
    """Each word's distance from the aspect in the parse tree, as far as PARSE_REACH."""
    edges = np.where(is_context, np.inf, 0)
    if inputs.heads is not None:
        heads = inputs.heads[row]
        for _ in range(PARSE_REACH):
            np.minimum.at(edges, heads, edges + 1)
            edges = np.minimum(edges, edges[heads] + 1)
    return edges
