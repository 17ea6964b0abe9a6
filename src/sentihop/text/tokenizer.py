"""spaCy's tokenizer, and the alignment of character offsets with its tokens."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import Any
from unicodedata import normalize

import numpy as np
import pyarrow as pa

from sentihop.core.errors import SentihopError
from sentihop.core.records import ANNOTATIONS, ROBUSTNESS, TOKENS, Example
from sentihop.core.sequences import Sequences
from sentihop.core.spans import Sentence, Span, tags_of
from sentihop.text.cleaning import ESCAPES, clean, respell, text_hash, unescape
from sentihop.text.sentences import WHOLE_TEXT, cut, sentence_ends

# Every word that is met is remembered. Starting afresh keeps a long stream's memory flat.
MAX_REMEMBERED_WORDS = 200_000
# spaCy takes quadratic time over a run such as "!!!!", so one longer than this is cut in pieces.
LONGEST_RUN = 100


class Tokenizer:
    """Cuts examples into normalised, lower-cased words. An aspect is whole words."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._start()

    def _start(self) -> None:
        import spacy

        try:
            pipeline: Any = spacy.blank(self.language)
        except ImportError as error:
            raise SentihopError(
                f"spaCy has no tokenizer ready for the language {self.language!r}. Give a code "
                f"from https://spacy.io/usage/models#languages, such as en or de. ({error})"
            ) from None
        pipeline.vocab.lex_attr_getters = {}  # a new word's shape and the like are never read
        self.language, self.spacy = pipeline.lang, pipeline.tokenizer  # "en", if "eng" was given
        self._runs: dict[str, list[str]] = {}  # characters between white space -> their words
        self._remembered = 0

    def __call__(self, examples: Sequence[Example]) -> Sequences:
        """Tokenize at least one example. The ids that it gives hold for this call only."""
        return focus(self.whole(examples), examples)

    def whole(self, examples: Sequence[Example]) -> Sequences:
        """Tokenize the examples, and leave long texts whole for `focus` to narrow."""
        rows, starts, ends = zip(*map(self._align, examples), strict=True)
        words = ["", *dict.fromkeys(chain.from_iterable(rows))]
        return Sequences.from_words(rows, starts, ends, words)

    def sentences(self, text: str) -> list[Sentence]:
        """The text's sentences, with normalised words, and with offsets into `text` as written."""
        plain = clean(text, [ESCAPES])
        return cut(text, plain, self.words(normalize("NFC", plain.text)))

    def table(self, examples: pa.Table) -> pa.Table:
        """From a table of records.EXAMPLES to one of records.TOKENS."""
        if not examples:
            return TOKENS.empty_table()
        columns = examples.to_pydict()
        found = self(list(map(Example, columns["text"], columns["start"], columns["end"])))
        columns["words"] = [found.words_of(row) for row in range(len(found))]
        columns["aspect_start"], columns["aspect_end"] = found.aspect_start, found.aspect_end
        columns["text_hash"] = list(map(text_hash, columns["text"]))
        return pa.table(columns, schema=TOKENS)

    def _align(self, example: Example) -> tuple[list[str], int, int]:
        """The words, and the bounds of the aspect among them."""
        pieces = _unescaped_pieces(example)
        words = self.words("".join(pieces))
        bounds = [0, *accumulate(map(len, words))]
        first = _letters(pieces[0])
        last = first + _letters(pieces[1])
        if first in bounds and last in bounds:
            return words, bounds.index(first), bounds.index(last)
        # The aspect starts or ends inside a token, so the three pieces are tokenized apart.
        before, aspect, after = map(self.words, pieces)
        return before + aspect + after, len(before), len(before) + len(aspect)

    def words(self, text: str) -> list[str]:
        """The words of a text that has been through `unescape`."""
        if self._remembered > MAX_REMEMBERED_WORDS:
            self._start()
        return [word for run in text.split() for word in self._runs.get(run) or self._learn(run)]

    def _learn(self, run: str) -> list[str]:
        """spaCy too works run by run, but building a Doc for each text is slower than MemNet."""
        spelled, tokens = respell(run), list[Any]()
        for start in range(0, len(run), LONGEST_RUN):
            for token in self.spacy(spelled[start : start + LONGEST_RUN]):
                # spaCy leaves a negation whole next to an infix, as in "good,wasn't".
                tokens += self.spacy(token.text) if token.text.endswith("n't") else [token]
        words = self._runs[run] = [token.text.lower() for token in tokens]
        self._remembered += len(words)
        return words


def _unescaped_pieces(example: Example) -> list[str]:
    """The text before, in and after the aspect. An aspect that is only `&nbsp;` stays a word."""
    text, start, end = example.text, example.start or 0, example.end or len(example.text)
    judged = unescape(text[start:end])
    if judged.isspace():
        judged = normalize("NFC", text[start:end])
    if not example.end:
        return ["", "", judged]
    return [unescape(text[:start]), judged, unescape(text[end:])]


def _letters(text: str) -> int:
    """How many characters the text's words have: lower-casing makes two of some."""
    return len("".join(text.lower().split()))


def focus(sequences: Sequences, examples: Sequence[Example]) -> Sequences:
    """Narrow each long text to its aspect's own sentence, and at most 50 words on each side."""
    long = np.flatnonzero((sequences.lengths > WHOLE_TEXT) & (sequences.aspect_end > 0))
    if len(long) == 0:
        return sequences
    left, right = np.zeros_like(sequences.lengths), sequences.lengths.copy()
    for row in long.tolist():
        start, end = sequences.aspect_start[row], sequences.aspect_end[row]
        text = "".join(_unescaped_pieces(examples[row]))
        breaks = np.array(sentence_ends(text, sequences.words_of(row)))
        left[row] = breaks[breaks <= start].max(initial=max(0, start - WHOLE_TEXT // 2))
        right[row] = breaks[breaks >= end].min(initial=min(right[row], end + WHOLE_TEXT // 2))
    return replace(
        sequences,
        starts=sequences.starts + left,
        lengths=right - left,
        aspect_start=sequences.aspect_start - left,
        aspect_end=sequences.aspect_end - left,
    )


def annotate(examples: pa.Table, texts: pa.Table, tokenizer: Tokenizer) -> pa.Table:
    """Every text with all its aspects. `examples` still have conflicts, and `texts` are split."""
    given = set(examples["split"].to_pylist())
    labels: dict[tuple[str, str], dict[Span, str]] = defaultdict(dict)
    for row in examples.to_pylist():
        labels[row["split"], row["text"]].setdefault((row["start"], row["end"]), row["label"])
    rows = []
    for split, text in dict.fromkeys(zip(*texts.to_pydict().values(), strict=True)):
        if split == ROBUSTNESS:  # its rows mark one aspect each, and leave the others unmarked
            continue
        label_of = labels[split if split in given else "train", text]
        aspects = [
            {"start": s, "end": e, "label": label} for (s, e), label in sorted(label_of.items())
        ]
        sentences = [
            s._replace(tags=tags_of(s, label_of))._asdict() for s in tokenizer.sentences(text)
        ]
        rows.append({"split": split, "text": text, "aspects": aspects, "sentences": sentences})
    return pa.Table.from_pylist(rows, ANNOTATIONS)
