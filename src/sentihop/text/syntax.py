"""Dependency parses, for the SVM's parse features."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path

import numpy as np
import pooch

from sentihop.core.settings import ParserReceipt
from sentihop.text import spacy_package

UNUSED = ["tagger", "senter", "attribute_ruler", "lemmatizer", "ner"]


class Parser:
    """The parser of en_core_web_lg, run on our own words so that the two never disagree."""

    def __init__(self, folder: Path | None = None) -> None:
        import spacy

        folder = folder or spacy_package.package_folder()
        parts = (pooch.file_hash(str(folder / part / "model")) for part in ("tok2vec", "parser"))
        digest = sha256("".join(parts).encode()).hexdigest()
        self.receipt = ParserReceipt(name=spacy_package.FOLDER, sha256=digest)
        self._pipeline = spacy.load(folder, exclude=UNUSED)

    def heads(self, examples: Iterable[Sequence[str]]) -> list[np.ndarray]:
        """For each example's words, the position of each word's head. A root is its own head."""
        from spacy.tokens import Doc

        rows = list(map(tuple, examples))
        distinct = list(dict.fromkeys(rows))
        docs = (Doc(self._pipeline.vocab, words=list(words)) for words in distinct)
        with self._pipeline.memory_zone():  # forgets new words, so a stream's memory stays flat
            parsed = zip(distinct, self._pipeline.pipe(docs, batch_size=64), strict=True)
            heads_of = {words: np.array([token.head.i for token in doc]) for words, doc in parsed}
        return [heads_of[words] for words in rows]
