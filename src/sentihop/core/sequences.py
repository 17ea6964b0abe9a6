"""Examples as ragged rows of word ids."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

PADDING = 0  # the id of no word; `words[PADDING]` is the empty string


@dataclass(frozen=True, eq=False)
class Sequences:
    """Example i is `ids[starts[i] : starts[i] + lengths[i]]`, and an id indexes `words`.

    Aspect bounds count words from the example's start, and are both 0 where it has no aspect.
    """

    words: list[str]
    ids: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray
    aspect_start: np.ndarray
    aspect_end: np.ndarray

    @classmethod
    def from_words(
        cls,
        rows: Sequence[Sequence[str]],
        aspect_start: Sequence[int],
        aspect_end: Sequence[int],
        words: list[str],
    ) -> Self:
        id_of = {word: i for i, word in enumerate(words)}
        lengths = np.array([len(row) for row in rows], dtype=np.int64)
        return cls(
            words=words,
            ids=np.array([id_of[word] for row in rows for word in row], dtype=np.int64),
            starts=np.cumsum(lengths) - lengths,
            lengths=lengths,
            aspect_start=np.array(aspect_start, dtype=np.int64),
            aspect_end=np.array(aspect_end, dtype=np.int64),
        )

    def __len__(self) -> int:
        return len(self.lengths)

    def ids_of(self, row: int) -> np.ndarray:
        return self.ids[self.starts[row] : self.starts[row] + self.lengths[row]]

    def words_of(self, row: int) -> list[str]:
        return [self.words[i] for i in self.ids_of(row)]

    def take(self, rows: np.ndarray) -> Self:
        return replace(
            self,
            starts=self.starts[rows],
            lengths=self.lengths[rows],
            aspect_start=self.aspect_start[rows],
            aspect_end=self.aspect_end[rows],
        )
