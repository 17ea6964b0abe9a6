"""The texts that a model has seen, as hashes, so that a score on them is not taken for a test."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

import numpy as np
from safetensors.numpy import load, save

Use = Literal["train", "validation"]  # it learned from the text, or its settings were chosen on it


class Source(NamedTuple):
    use: str  # a `Use`
    dataset: str


class SeenTexts(NamedTuple):
    hashes: dict[Source, frozenset[int]]  # by `cleaning.text_hash`

    @classmethod
    def of(cls, texts: Iterable[tuple[Source, int]], earlier: Self | None = None) -> Self:
        """`earlier` is the record of the model that training started from."""
        hashes = defaultdict(set, {s: set(h) for s, h in earlier.hashes.items()} if earlier else {})
        for source, text in texts:
            hashes[source].add(text)
        return cls({source: frozenset(hashes[source]) for source in sorted(hashes)})

    def datasets(self, use: Use) -> list[str]:
        return [source.dataset for source in self.hashes if source.use == use]

    def sources(self, texts: Iterable[int]) -> dict[int, Source]:
        """Where the model met each text that it has seen. Training comes before validation."""
        asked = set(texts)
        return {text: s for s in reversed(self.hashes) for text in self.hashes[s] & asked}

    def as_bytes(self) -> bytes:
        return save({"/".join(s): np.array(sorted(h), np.int64) for s, h in self.hashes.items()})

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        arrays = sorted(load(content).items())
        return cls({Source(*name.partition("/")[::2]): frozenset(a.tolist()) for name, a in arrays})
