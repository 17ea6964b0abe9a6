"""spaCy's tokenizer, and the alignment of character offsets with its tokens."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from sentihop.errors import SentihopError
from sentihop.records import Example
from sentihop.text.sequences import Sequences

# Up to this many words, a text is read whole. The longest SemEval sentence has fewer.
WHOLE_TEXT = 100
SENTENCE_END = re.compile(r"[.!?…。！？]+")  # noqa: RUF001
# spaCy remembers every word that it meets. Starting afresh keeps a long stream's memory flat.
MOST_REMEMBERED_WORDS = 100_000
# spaCy takes quadratic time over a run such as "!!!!", so one longer than this is cut in pieces.
LONGEST_RUN = 100
LONG_RUN = re.compile(rf"(?<!\S)\S{{{LONGEST_RUN + 1},}}")

KEY, OFFSET, LENGTH, IS_SPACE = range(4)  # the columns of a token array


class Tokenizer:
    """Cuts examples into lower-cased words, without white space. An aspect is whole words."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._start()

    def _start(self) -> None:
        import spacy
        from spacy import attrs

        try:
            self.spacy: Any = spacy.blank(self.language).tokenizer
        except ImportError as error:
            raise SentihopError(
                f"spaCy has no tokenizer ready for the language {self.language!r}. Give a code "
                f"from https://spacy.io/usage/models#languages, such as en or de. ({error})"
            ) from None
        self._columns = [attrs.LOWER, attrs.IDX, attrs.LENGTH, attrs.IS_SPACE]

    def __call__(self, examples: Sequence[Example]) -> Sequences:
        """Tokenize at least one example. The ids that it gives hold for this call only."""
        return focus(self.whole(examples))

    def whole(self, examples: Sequence[Example]) -> Sequences:
        """The same, before long texts are narrowed."""
        if len(self.spacy.vocab) > MOST_REMEMBERED_WORDS:
            self._start()
        spans = np.array([(e.start or 0, e.end or 0) for e in examples], dtype=np.int64)
        arrays, text = [], None
        for example in examples:
            if example.text != text:  # the aspects of one text usually follow each other
                text, array = example.text, self._tokens(example.text)
            arrays.append(array)

        tokens, owner = _join(arrays)
        first, last = tokens[:, OFFSET], tokens[:, OFFSET] + tokens[:, LENGTH]
        cut = ((first[:, None] < spans[owner]) & (spans[owner] < last[:, None])).any(axis=1)
        if cut.any():
            for row in np.unique(owner[cut]):
                arrays[row] = self._tokens_cut_at(examples[row].text, *spans[row])
            tokens, owner = _join(arrays)

        def count(chosen: np.ndarray) -> np.ndarray:
            return np.bincount(owner[chosen], minlength=len(examples))

        keys, ids = np.unique(tokens[:, KEY].view(np.uint64), return_inverse=True)
        lengths = np.bincount(owner, minlength=len(examples))
        strings = self.spacy.vocab.strings
        return Sequences(
            words=["", *(strings[key] for key in keys.tolist())],
            ids=ids + 1,
            starts=np.cumsum(lengths) - lengths,
            lengths=lengths,
            aspect_start=count(tokens[:, OFFSET] < spans[owner, 0]),
            aspect_end=count(tokens[:, OFFSET] < spans[owner, 1]),
        )

    def _tokens(self, text: str) -> np.ndarray:
        if len(text) > LONGEST_RUN and LONG_RUN.search(text):
            runs = (range(*run.span(), LONGEST_RUN) for run in LONG_RUN.finditer(text))
            return self._tokens_cut_at(text, *(cut for run in runs for cut in run))
        return self.spacy(text).to_array(self._columns)

    def _tokens_cut_at(self, text: str, *cuts: int) -> np.ndarray:
        """Tokenize the pieces apart, as for an aspect that starts or ends inside a token."""
        pieces = []
        for left, right in pairwise((0, *cuts, len(text))):
            piece = self._tokens(text[left:right])
            piece[:, OFFSET] += np.uint64(left)
            pieces.append(piece)
        return np.concatenate(pieces)


def _join(arrays: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """All tokens but white space in one array, and the example that each belongs to."""
    tokens = np.concatenate(arrays).view(np.int64)
    owner = np.repeat(np.arange(len(arrays)), [len(array) for array in arrays])
    is_word = tokens[:, IS_SPACE] == 0
    return tokens[is_word], owner[is_word]


def focus(sequences: Sequences) -> Sequences:
    """Narrow each long text to its aspect's own sentence, and at most 50 words on each side."""
    long = np.flatnonzero((sequences.lengths > WHOLE_TEXT) & (sequences.aspect_end > 0))
    if len(long) == 0:
        return sequences
    is_end = np.array([bool(SENTENCE_END.fullmatch(word)) for word in sequences.words])
    left, right = np.zeros_like(sequences.lengths), sequences.lengths.copy()
    for row in long.tolist():
        start, end = sequences.aspect_start[row], sequences.aspect_end[row]
        breaks = np.flatnonzero(is_end[sequences.ids_of(row)]) + 1
        left[row] = breaks[breaks <= start].max(initial=max(0, start - WHOLE_TEXT // 2))
        right[row] = breaks[breaks > end].min(initial=min(right[row], end + WHOLE_TEXT // 2))
    return replace(
        sequences,
        starts=sequences.starts + left,
        lengths=right - left,
        aspect_start=sequences.aspect_start - left,
        aspect_end=sequences.aspect_end - left,
    )
