"""What `predict`, `evaluate`, `explain` and `export` need of a loaded bundle, of any kind."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentihop.core.records import Example
from sentihop.core.sequences import Sequences
from sentihop.models.base.model import Outputs
from sentihop.models.base.probabilities import log_probabilities
from sentihop.models.bundle.writing import Bundle
from sentihop.predict.answers import Explanation, Prediction
from sentihop.predict.languages import Languages
from sentihop.text.tokenizer import Tokenizer

UNRECORDED = "other datasets that its bundle does not name"


class Scored(NamedTuple):
    outputs: Outputs
    narrowed: list[bool]  # for each example, whether the model read less than its text
    sequences: Sequences | None = None  # the words that it read, if they are the tokenizer's


class Scorer(ABC):
    is_large: bool  # it gains by threads
    domain: str | None  # the dataset whose kind of text it is made for; None if for any
    reads_extra_data: bool  # it learned from other datasets than the one that its bundle names

    def __init__(self, bundle: Bundle, folder: Path) -> None:
        """`folder` is where the bundle was read from."""
        self.bundle, self.config, self.folder = bundle, bundle.config, folder

    @abstractmethod
    def score(self, examples: Sequence[Example], explain: bool = False) -> Scored:
        """Score at least one example."""

    def save_copy(self, folder: Path, with_extractor: bool) -> None:
        """Write the bundle, with whatever else it needs on another machine."""
        self.bundle.save(folder)

    def unknown_words(self, words: list[str]) -> list[str]:
        learned = set(self.bundle.model.names)
        return [word for word in words if word not in learned] if learned else []

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.config.tokenizer.language)

    @property
    def language(self) -> str:
        return self.tokenizer.language

    @property
    def languages(self) -> Languages:
        return Languages(self.language)

    @property
    def learned_from(self) -> list[str]:
        """The bundle's dataset comes first, and any pretrained model that it started from last."""
        if self.bundle.texts:
            names = sorted(self.bundle.texts.datasets("train"), key=self.config.dataset.__ne__)
        else:
            names = [self.config.dataset] + ([UNRECORDED] if self.reads_extra_data else [])
        base = getattr(self.bundle.model.settings, "pretrained", "").partition("@")[0]
        return [*names, f"the pretrained {base}"] if base else names

    def calibrated(self, logits: np.ndarray) -> np.ndarray:
        """Probabilities, [example, label]."""
        return np.exp(log_probabilities(logits.astype(np.float64) / self.config.temperature))

    def predict(self, examples: Sequence[Example]) -> list[Prediction]:
        return self._predictions(examples, self.score(examples)) if examples else []

    def explain(self, example: Example) -> Explanation:
        scored = self.score([example], explain=True)
        outputs, labels, temperature = scored.outputs, self.config.labels, self.config.temperature
        shares = bias = None
        if outputs.shares:
            of_words = outputs.shares[0].astype(np.float64) / temperature
            rest = outputs.logits[0].astype(np.float64) / temperature - of_words.sum(0)
            shares = dict(zip(labels, of_words.T.tolist(), strict=True))
            bias = dict(zip(labels, rest.tolist(), strict=True))
        sequences = scored.sequences or self.tokenizer.whole([example])
        words = sequences.words_of(0)
        return Explanation(
            prediction=self._predictions([example], scored)[0],
            variant=self.config.variant,
            words=words,
            aspect_words=range(sequences.aspect_start[0], sequences.aspect_end[0]),
            unknown_words=self.unknown_words(list(dict.fromkeys(words))),
            attention=outputs.attention[0].tolist() if outputs.attention else None,
            shares=shares,
            bias=bias,
        )

    def _predictions(self, examples: Sequence[Example], scored: Scored) -> list[Prediction]:
        labels, logits = self.config.labels, scored.outputs.logits
        odds = [dict(zip(labels, row, strict=True)) for row in self.calibrated(logits).tolist()]
        rows = zip(examples, logits.argmax(axis=1).tolist(), odds, scored.narrowed, strict=True)
        return [
            Prediction(e.text, e.aspect, e.start, e.end, labels[best], probabilities, is_narrowed)
            for e, best, probabilities, is_narrowed in rows
        ]
