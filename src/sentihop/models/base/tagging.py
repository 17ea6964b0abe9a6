"""Finding aspects, as one tag for each word of a sentence.

A family that can do it has, in its `model.py`,

    tag(model, sentences, lookup) -> list[np.ndarray]

which gives the tags of each sentence's words. `lookup` gives the vectors of a list of words.
"""

from collections.abc import Callable, Sequence

import numpy as np

from sentihop.core.spans import OUTSIDE

Lookup = Callable[[list[str]], np.ndarray]
# From and to OUTSIDE, BEGIN and INSIDE. An aspect has to begin, and seldom does where another ends.
STEPS = np.array([[0, 0, -np.inf], [0, -3, 0], [0, -3, 0]])


def best_tags(scores: np.ndarray, lengths: Sequence[int], steps: np.ndarray) -> list[np.ndarray]:
    """Each sentence's best sequence of tags, by Viterbi's method, in all sentences at once.

    `scores` is [word, tag] over the sentences in turn. `steps[a, b]` is the score of tag b after
    tag a. Before a sentence's first word stands an OUTSIDE.
    """
    firsts = np.cumsum([0, *lengths[:-1]])
    places = [firsts[np.greater(lengths, at)] + at for at in range(max(lengths))]
    best, before = scores + steps[OUTSIDE], np.zeros(scores.shape, int)
    for words in places[1:]:
        paths = best[words - 1, :, None] + steps
        best[words], before[words] = paths.max(axis=1) + scores[words], paths.argmax(axis=1)
    tags = best.argmax(axis=1)  # right for each last word, from which the rest follow
    for words in reversed(places[1:]):
        tags[words - 1] = before[words, tags[words]]
    return np.split(tags, firsts[1:])
