"""A bundle put to work: from raw text to labels and probabilities."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Self

import numpy as np

from sentihop.errors import SentihopError
from sentihop.inference.bundle import Bundle
from sentihop.models.base.model import Inputs, Scores
from sentihop.models.base.probabilities import log_probabilities
from sentihop.models.registry import family_of
from sentihop.records import Example
from sentihop.text.syntax import Parser
from sentihop.text.tokenizer import Tokenizer
from sentihop.text.vector_store import open_table


class Predictor:
    def __init__(self, bundle: Bundle, root: Path = Path()) -> None:
        """`root` is where a relative path to the bundle's word vectors starts from."""
        self.bundle, config = bundle, bundle.config
        self.labels = config.labels
        self._family = family_of(config.variant)
        self._tokenizer = Tokenizer(config.tokenizer.language)
        self._table = open_table(config.vectors, root) if config.vectors else None
        self._parser = Parser() if config.parser else None
        if self._parser and config.parser and self._parser.sha256 != config.parser.sha256:
            raise SentihopError(
                f"The model was trained with the parser of {config.parser.name}, and the one "
                "found here differs. Reinstall that package, or train the model again."
            )

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls(Bundle.load(Path(path)))

    def probabilities(self, examples: Sequence[Example]) -> np.ndarray:
        """[example, label], calibrated on validation."""
        logits = self._score(self._inputs(examples)).logits
        return np.exp(log_probabilities(logits / self.bundle.config.temperature))

    def _score(self, inputs: Inputs, explain: bool = False) -> Scores:
        return self._family.predict(self.bundle.model, inputs, explain)

    def _inputs(self, examples: Sequence[Example]) -> Inputs:
        sequences = self._tokenizer(examples)
        vectors = np.empty((len(sequences.words), 0), np.float32)
        if self._table:
            vectors, _ = self._table.lookup(sequences.words)
        return Inputs(sequences, vectors, self._parser.heads(sequences) if self._parser else None)
