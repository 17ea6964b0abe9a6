"""What every family of models takes and gives.

A family is a folder with `settings.py`, which holds `FamilySettings`, and `model.py`, which holds

    fit(settings, lesson) -> Iterator[Epoch]
    predict(model, inputs, explain=False) -> Scores

`fit` sees the training split alone. Whoever iterates decides when to stop.
"""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np

from sentihop.text.sequences import Sequences

Weights = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Inputs:
    sequences: Sequences
    vectors: np.ndarray  # [word id, dimension], clamped
    heads: list[np.ndarray] | None = None  # dependency parses, where the variant reads them
    is_folded: bool = False  # `vectors` are rows of an exported memory network's word table

    def __len__(self) -> int:
        return len(self.sequences)

    def take(self, rows: np.ndarray) -> Self:
        heads = None if self.heads is None else [self.heads[row] for row in rows]
        return replace(self, sequences=self.sequences.take(rows), heads=heads)


class Lesson(NamedTuple):
    """All that one run learns from."""

    inputs: Inputs
    targets: np.ndarray  # the index of each example's label
    classes: int
    seed: int
    device: str = "cpu"


@dataclass(frozen=True, eq=False)
class Model:
    """A trained model, as plain data."""

    settings: Any  # its family's FamilySettings
    weights: Weights
    names: list[str] = field(default_factory=list)  # learned words, or the SVM's features


class Epoch(NamedTuple):
    loss: float  # the mean over the training examples
    model: Model


class Scores(NamedTuple):
    logits: np.ndarray  # [example, class]
    # Only on request, and only from models that have them. One array an example:
    attention: list[np.ndarray] | None = None  # [hop, word]
    shares: list[np.ndarray] | None = None  # [word, class]; with the bias they sum to the logits
