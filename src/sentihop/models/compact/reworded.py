"""Rewordings of the training split, as further examples in its vocabulary."""

from random import Random

import numpy as np

from sentihop.core.sequences import Sequences
from sentihop.models.base.model import Inputs, Split, TrainingData
from sentihop.models.english.opinions import Aspect, Text
from sentihop.models.english.rewording import Reworder

ROUNDS = 6  # each text is reworded this often, so that few rewordings are read twice
Example = tuple[list[str], Aspect]


def rewordings(data: TrainingData) -> list[Example]:
    """Reworded examples of the training split, in random order."""
    aspects: dict[tuple[str, ...], list[Aspect]] = {}
    for words, aspect in examples_of(data):
        aspects.setdefault(tuple(words), []).append(aspect)
    texts = [Text(list(words), marked) for words, marked in aspects.items()]
    reworder, random, known = Reworder(texts), Random(data.seed), set(data.inputs.sequences.words)
    found = []
    for text in texts * ROUNDS:
        new = reworder.reworded(text, random)
        if new is not text and known.issuperset(keys := new.keys):
            found += [(keys, a) for a in new.aspects[: len(text.aspects)] if a.target is not None]
    random.shuffle(found)
    return found


def examples_of(data: TrainingData) -> list[Example]:
    sequences = data.inputs.sequences
    marked = np.transpose([sequences.aspect_start, sequences.aspect_end, data.targets]).tolist()
    return [(sequences.words_of(row), Aspect(*numbers)) for row, numbers in enumerate(marked)]


def as_split(examples: list[Example], like: Inputs) -> Split:
    starts, ends, targets = np.array([aspect for _, aspect in examples]).reshape(-1, 3).T.tolist()
    rows = [words for words, _ in examples]
    sequences = Sequences.from_words(rows, starts, ends, like.sequences.words)
    return Split(Inputs(sequences, like.vectors), np.array(targets, int))
