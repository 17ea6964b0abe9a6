"""The pipeline's own steps, run on a batch of sound examples: words, vectors, parse, model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentihop.core.records import Example
from sentihop.core.sequences import Sequences
from sentihop.models.base.family import family_of
from sentihop.models.base.model import Inputs, Outputs
from sentihop.models.base.probabilities import log_probabilities
from sentihop.models.bundle.writing import Bundle
from sentihop.predict.answers import Explanation, Prediction
from sentihop.predict.resources import open_parser, open_words, parser_folder
from sentihop.text.tokenizer import Tokenizer, focus


class Scored(NamedTuple):
    sequences: Sequences  # what the model read
    narrowed: np.ndarray  # [example], whether that is less than the text
    scores: Outputs
    probabilities: np.ndarray  # [example, label]


class Scorer:
    finds_opinions = False

    def __init__(self, bundle: Bundle, folder: Path, tokenizer: Tokenizer | None = None) -> None:
        """`folder` is where the bundle was read from. Models may share a tokenizer."""
        self.bundle, self.config, self.folder = bundle, bundle.config, folder
        self.family = family_of(self.config.variant)
        self.tokenizer = tokenizer or Tokenizer(self.config.tokenizer.language)
        self.language = self.tokenizer.language
        self.words = open_words(bundle, folder)
        self.parser_folder = self.parser = None
        if self.config.parser:
            self.parser_folder = parser_folder(bundle, folder)
            self.parser = open_parser(self.parser_folder, self.config.parser)

    def score(self, examples: Sequence[Example], explain: bool = False) -> Scored:
        """Score at least one example."""
        whole = self.tokenizer.whole(examples)
        sequences, scores = self._read(whole, examples, explain)
        narrowed = sequences.lengths < whole.lengths
        return Scored(sequences, narrowed, scores, self.calibrated(scores.logits))

    def calibrated(self, logits: np.ndarray) -> np.ndarray:
        """Probabilities, [example, label]."""
        return np.exp(log_probabilities(logits.astype(np.float64) / self.config.temperature))

    def predict(self, examples: Sequence[Example]) -> list[Prediction]:
        return self._predictions(examples, self.score(examples)) if examples else []

    def explain(self, example: Example) -> Explanation:
        scored = self.score([example], explain=True)
        sequences, scores, labels = scored.sequences, scored.scores, self.config.labels
        shares = bias = None
        if scores.shares:
            of_words = scores.shares[0].astype(np.float64) / self.config.temperature
            rest = scores.logits[0].astype(np.float64) / self.config.temperature - of_words.sum(0)
            shares = dict(zip(labels, of_words.T.tolist(), strict=True))
            bias = dict(zip(labels, rest.tolist(), strict=True))
        words = sequences.words_of(0)
        return Explanation(
            prediction=self._predictions([example], scored)[0],
            variant=self.config.variant,
            words=words,
            aspect_words=range(sequences.aspect_start[0], sequences.aspect_end[0]),
            unknown_words=self._unknown(list(dict.fromkeys(words))),
            attention=scores.attention[0].tolist() if scores.attention else None,
            shares=shares,
            bias=bias,
        )

    def _read(
        self, whole: Sequences, examples: Sequence[Example], explain: bool
    ) -> tuple[Sequences, Outputs]:
        """What the model is given of the texts, and what it says."""
        sequences = focus(whole, examples)
        inputs = replace(self._inputs(sequences), examples=examples)
        return sequences, self.family.code.predict(self.bundle.model, inputs, explain)

    def _inputs(self, sequences: Sequences) -> Inputs:
        heads = (
            self.parser.heads(map(sequences.words_of, range(len(sequences))))
            if self.parser
            else None
        )
        if self.words is None:
            return Inputs(sequences, np.empty((len(sequences.words), 0), np.float32), heads)
        vectors, _ = self.words.table.lookup(sequences.words, self.words.unknown)
        return Inputs(sequences, vectors, heads, self.words.is_folded)

    def _predictions(self, examples: Sequence[Example], scored: Scored) -> list[Prediction]:
        labels = self.config.labels
        best = scored.scores.logits.argmax(axis=1).tolist()
        odds = [dict(zip(labels, row, strict=True)) for row in scored.probabilities.tolist()]
        rows = zip(examples, best, odds, scored.narrowed.tolist(), strict=True)
        return [
            Prediction(e.text, e.aspect, e.start, e.end, labels[i], own, is_narrowed)
            for e, i, own, is_narrowed in rows
        ]

    def _unknown(self, words: list[str]) -> list[str]:
        if self.words:
            _, found = self.words.table.lookup(words, self.words.unknown)
            return [word for word, is_known in zip(words, found, strict=True) if not is_known]
        learned = set(self.bundle.model.names)
        return [word for word in words if word not in learned] if learned else []
