"""The scorer of a family's bundle. It runs the pipeline's steps: words, vectors, parse, model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sentihop.core.records import Example
from sentihop.models.base.family import family_of
from sentihop.models.base.model import Inputs
from sentihop.models.bundle.writing import EXTRACTOR, Bundle
from sentihop.predict import resources
from sentihop.predict.extractors import exported_extractor, is_own_extractor
from sentihop.predict.scorer import Scored, Scorer
from sentihop.text.tokenizer import focus


class FamilyScorer(Scorer):
    def __init__(self, bundle: Bundle, folder: Path) -> None:
        super().__init__(bundle, folder)
        self.family = family_of(self.config.variant)
        self.is_large, self.domain = self.family.is_large, self.config.dataset
        self.reads_extra_data = self.family.reads_extra_data(bundle.model.settings)
        self.words = resources.open_words(bundle, folder)
        self.parser = resources.open_parser(bundle, folder)

    def score(self, examples: Sequence[Example], explain: bool = False) -> Scored:
        whole = self.tokenizer.whole(examples)
        sequences = focus(whole, examples)
        sentences = map(sequences.words_of, range(len(sequences)))
        heads = self.parser.heads(sentences) if self.parser else None
        vectors, is_folded = np.empty((len(sequences.words), 0), np.float32), False
        if self.words:
            vectors, is_folded = self.words.vectors_of(sequences.words), self.words.is_folded
        inputs = Inputs(sequences, vectors, heads, is_folded, examples)
        outputs = self.family.code.predict(self.bundle.model, inputs, explain)
        return Scored(outputs, (sequences.lengths < whole.lengths).tolist(), sequences)

    def unknown_words(self, words: list[str]) -> list[str]:
        if self.words is None:
            return super().unknown_words(words)
        _, found = self.words.table.lookup(words, self.words.unknown)
        return [word for word, is_known in zip(words, found, strict=True) if not is_known]

    def save_copy(self, folder: Path, with_extractor: bool) -> None:
        self._with_word_table().save(folder)
        if self.parser:
            source = resources.parser_folder(self.bundle, self.folder)
            resources.copy_parser(source, folder / resources.PARSER)
        if (with_extractor or (self.folder / EXTRACTOR).is_dir()) and not is_own_extractor(self):
            exported_extractor(self).save(folder / EXTRACTOR)

    def _with_word_table(self) -> Bundle:
        """Where a model only ever multiplies the vectors by one matrix, the product is enough."""
        words, model = self.words, self.bundle.model
        if self.bundle.table or words is None:
            return self.bundle
        if self.family.folds_vectors(model.settings):
            _, unknown = self.family.code.fold(model, words.unknown)
            model, vectors = self.family.code.fold(model, words.table.vectors)
            words = resources.WordTable(replace(words.table, vectors=vectors), unknown, True)
        return replace(self.bundle, model=model, table=words.tensors())
