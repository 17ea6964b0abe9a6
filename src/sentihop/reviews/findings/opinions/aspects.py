"""The `Finder` of the study's models, which tag each sentence's aspects and judge them."""

import sys
from collections.abc import Mapping, Sequence

from sentihop.core.records import Example
from sentihop.core.spans import spans_of
from sentihop.predict.answers import Prediction
from sentihop.predict.extractors import open_tagger
from sentihop.predict.scorer import Scorer
from sentihop.reviews.findings.opinions.finder import Finder
from sentihop.reviews.findings.reading.fillers import without_fillers
from sentihop.reviews.findings.review import Mention
from sentihop.reviews.findings.summary import Span
from sentihop.reviews.findings.themes.grouping import Themes, themes_by_spelling
from sentihop.reviews.findings.themes.phrases import Topics
from sentihop.text.cleaning import tidy


class AspectFinder(Finder):
    nothing_found = "no aspect was found"
    batch_size = None
    row_columns = ("aspect", "start", "end")
    longest_cell = sys.maxsize  # `sentihop add` reads these rows, and needs the whole review

    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.tagger, config = scorer, open_tagger(scorer), scorer.config
        self.name = f"{config.dataset}/{config.variant}"
        self.labels, self.language = config.labels, scorer.language

    def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        tidied, split = list(map(tidy, texts)), self.scorer.tokenizer.sentences
        sentences = [(number, s) for number, text in enumerate(tidied) for s in split(text.text)]
        tagged = self.tagger([sentence for _, sentence in sentences]) if sentences else []
        found = [
            (number, sentence, start, end)
            for (number, sentence), tags in zip(sentences, tagged, strict=True)
            for start, end in spans_of(sentence, tags)
        ]
        examples = [Example(s.text, start - s.offset, end - s.offset) for _, s, start, end in found]
        mentions: list[list[Mention]] = [[] for _ in texts]
        for (number, s, *span), judged in zip(found, self.scorer.predict(examples), strict=True):
            text, as_written = texts[number], tidied[number].as_written
            start, end = as_written(*span)
            placed = Prediction(
                text, text[start:end], start, end, judged.label, judged.probabilities
            )
            mentions[number].append(Mention(placed, *as_written(s.offset, s.offset + len(s.text))))
        return list(map(without_fillers, mentions))

    def with_words(self, verdict: Prediction, words: Span) -> Prediction | None:
        """These models mark no words, and so have no opinion without an aspect."""
        return verdict if verdict.aspect else None

    def themes(self, topics: Topics, reviews: int, listed: Mapping[str, str]) -> Themes:
        return themes_by_spelling(topics(), listed)
