"""Word scores that stand in for NRC-Canada's lexicons.

One is VADER's (Hutto and Gilbert 2014). The others are learned, as a direction in the space of
word vectors, so that they score every word as NRC's very large lexicons do: one from VADER's
scores, and one for each label from the words near the training set's aspects.
"""

import numpy as np

from sentihop.models.base.model import Inputs, TrainingData
from sentihop.models.english.words import vader
from sentihop.models.svm.features import SCOPES, Description

RIDGE = 100.0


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


def _vader_scores(words: list[str]) -> np.ndarray:
    return np.array([vader().get(word, 0) for word in words])
