"""The n-gram, parse and lexicon features of NRC-Canada's SemEval 2014 system.

That system's lexicons were built from millions of reviews and may not be redistributed, so this
is an approximation. One stand-in is VADER's (Hutto and Gilbert 2014). The others are learned, as a
direction in the space of word vectors, so that they score every word as NRC's very large lexicons
do: one from VADER's scores, and one for each label from the words near the training set's aspects.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from sentihop.core.sequences import Sequences
from sentihop.models.base.model import Inputs, TrainingData
from sentihop.models.english.words import CLAUSE_ENDS, NEGATION_REACH, NEGATIONS, vader

PARSE_REACH = 3  # edges
RIDGE = 100.0
SCOPES = ("sentence", "aspect", "window", "clause", "parse", "nearness")


class Description(NamedTuple):
    """Examples as the SVM sees them, before any lexicon. W is all their words, in turn."""

    ngrams: list[set[str]]  # of each example
    firsts: np.ndarray  # [example], where its words start
    ids: np.ndarray  # [W]
    sign: np.ndarray  # [W], -1 on a negated word
    scopes: np.ndarray  # [scope, W], how much each word counts in each of SCOPES


@lru_cache(maxsize=4)  # the splits are scored once for each candidate C
def describe(inputs: Inputs, window: int) -> Description:
    sequences = inputs.sequences
    firsts = np.cumsum(sequences.lengths) - sequences.lengths
    row = np.repeat(np.arange(len(sequences)), sequences.lengths)
    place = np.arange(len(row))
    ids = sequences.ids[place + (sequences.starts - firsts)[row]]
    start, end = (firsts + sequences.aspect_start)[row], (firsts + sequences.aspect_end)[row]
    distance = np.maximum(start - place, place + 1 - end).clip(min=0)
    is_context = distance > 0
    is_end = are_among(sequences.words, CLAUSE_ENDS)[ids]
    clause = np.cumsum(is_end)
    edges = np.where(is_context, np.inf, 0)
    if inputs.heads is not None:
        edges = _spread(edges, np.concatenate(inputs.heads) + firsts[row])
    scopes = {
        "sentence": is_context,
        "aspect": ~is_context,
        "window": is_context & (distance <= window),
        "clause": is_context & (clause >= clause[start]) & (clause <= clause[end - 1]),
        "parse": is_context & (edges <= PARSE_REACH),
        "nearness": is_context * 0.85**distance,
    }
    is_negation = are_among(sequences.words, NEGATIONS)[ids]
    is_negated = negated(is_negation, is_end | (place == firsts[row]))
    weights = np.stack([scopes[scope] for scope in SCOPES])
    description = Description([], firsts, ids, 1 - 2 * is_negated, weights)
    return description._replace(ngrams=list(_ngrams(sequences, description)))


def lexicons(inputs: Inputs, directions: np.ndarray) -> np.ndarray:
    """[word id, lexicon]"""
    return np.column_stack([_vader_scores(inputs.sequences.words), inputs.vectors @ directions])


def learn_directions(data: TrainingData, description: Description) -> np.ndarray:
    """[dimension, 1 + classes], each a ridge regression over the training split's words."""
    counts = np.zeros((len(data.inputs.vectors), data.classes))
    targets = np.repeat(data.targets, data.inputs.sequences.lengths)
    np.add.at(counts, (description.ids, targets), description.scopes[SCOPES.index("nearness")])
    seen = np.flatnonzero(counts.any(axis=1))
    counts, total = counts[seen], counts[seen].sum(axis=1, keepdims=True)
    prior = counts.sum(axis=0) / max(counts.sum(), 1)
    association = np.log((counts + 3 * prior + 1e-9) / (total + 3) / (prior + 1e-9))  # smoothed PMI
    scores = np.column_stack([_vader_scores(data.inputs.sequences.words)[seen], association])
    vectors = data.inputs.vectors[seen].astype(np.float64)
    weighted = vectors.T * np.log1p(total).T
    penalty = RIDGE * np.eye(vectors.shape[1])
    return np.linalg.solve(weighted @ vectors + penalty, weighted @ scores).astype(np.float32)


def lexicon_features(description: Description, lexicons: np.ndarray) -> np.ndarray:
    """[example, feature]: the sum, highest and lowest score, for each scope and lexicon.

    `lexicons` is [word id, lexicon].
    """
    scores = lexicons[description.ids] * description.sign[:, None]
    scoped = description.scopes[:, None, :] * scores.T  # [scope, lexicon, W]
    total, high, low = (
        how.reduceat(scoped, description.firsts, axis=2) for how in (np.add, np.maximum, np.minimum)
    )
    return np.stack([np.arcsinh(total), high, low]).reshape(-1, len(description.firsts)).T


def are_among(words: list[str], chosen: frozenset[str]) -> np.ndarray:
    return np.array([word in chosen for word in words])


def negated(is_negation: np.ndarray, is_stop: np.ndarray) -> np.ndarray:
    """Along the last axis: the few words after a negation, up to the next stop."""
    place = np.arange(is_negation.shape[-1])
    follows = np.roll(is_negation, 1, axis=-1) & (place > 0)
    opened = np.maximum.accumulate(np.where(follows, place, -NEGATION_REACH), axis=-1)
    stopped = np.maximum.accumulate(np.where(is_stop, place, -1), axis=-1)
    return (opened > stopped) & (place - opened < NEGATION_REACH)


def _ngrams(sequences: Sequences, description: Description) -> Iterator[set[str]]:
    firsts, ids, is_negated = description.firsts, description.ids, description.sign < 0
    vocabulary = np.array([*sequences.words, *(f"not_{w}" for w in sequences.words)], object)
    all_words = vocabulary[ids].tolist()
    marked = vocabulary[ids + is_negated * len(sequences.words)].tolist()
    masks = dict(zip(SCOPES[:-1], (description.scopes[:-1] > 0).tolist(), strict=True))
    bounds = (firsts, firsts + sequences.lengths, sequences.aspect_start, sequences.aspect_end)
    for first, last, start, end in np.transpose(bounds).tolist():
        words, signed = all_words[first:last], marked[first:last]
        ngrams = {f"bigram {a} {b}" for a, b in pairwise(words)}
        for scope, mask in masks.items():
            ngrams.update([f"{scope} {word}" for word in compress(signed, mask[first:last])])
        padded = ["<s>", "<s>", *words[:start], "<aspect>", *words[end:], "</s>", "</s>"]
        for left, right in ((1, 3), (2, 4), (0, 3), (2, 5)):
            ngrams.add(" ".join(["around", *padded[start + left : start + right]]))
        yield ngrams


def _spread(edges: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """Each word's distance from the aspect in the parse tree, as far as PARSE_REACH."""
    for _ in range(PARSE_REACH):
        np.minimum.at(edges, heads, edges + 1)
        edges = np.minimum(edges, edges[heads] + 1)
    return edges


def _vader_scores(words: list[str]) -> np.ndarray:
    return np.array([vader().get(word, 0) for word in words])
