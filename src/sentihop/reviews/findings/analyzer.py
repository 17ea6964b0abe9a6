"""Raw reviews in, and out the opinions or the judged aspects, each with its sentence."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

import numpy as np

from sentihop.core.records import Example
from sentihop.core.spans import spans_of
from sentihop.predict.answers import FoundOpinion, Prediction
from sentihop.predict.extractors import open_tagger
from sentihop.predict.scorer import Scorer
from sentihop.reviews.findings.fillers import without_fillers
from sentihop.reviews.findings.store import Mention
from sentihop.text.cleaning import tidy

if TYPE_CHECKING:
    from sentihop.reviews.model.opinion_scorer import OpinionScorer


class Analyzer:
    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self.embed: Callable[[Sequence[str]], np.ndarray] | None = None  # phrases to unit vectors
        if scorer.finds_opinions:
            self.finder = cast("OpinionScorer", scorer)
            self.embed = self.finder.embed
        else:
            self.tagger = open_tagger(scorer)

    def analyze(self, texts: Sequence[str]) -> list[list[Mention]]:
        """The mentions of each text, in order, with offsets into the text as it was given."""
        if self.scorer.finds_opinions:
            found = list(map(self._in_sentences, self.finder.find(texts)))
        else:
            found = self._judged_aspects(texts)
        return list(map(without_fillers, found))

    def _in_sentences(self, opinions: list[FoundOpinion]) -> list[Mention]:
        """Each with the sentence, or the sentences, of its words and its aspect."""
        if not opinions:
            return []
        tidied = tidy(opinions[0].text)
        sentences = self.scorer.tokenizer.sentences(tidied.text)
        spans = [tidied.as_written(s.offset, s.offset + len(s.text)) for s in sentences]
        starts, mentions = [start for start, _ in spans], []
        for opinion in opinions:
            first = min(at for at in (opinion.start, opinion.opinion_start) if at is not None)
            last = max(opinion.end or 0, opinion.opinion_end)
            opening, closing = (
                spans[max(0, bisect_right(starts, at) - 1)] for at in (first, last - 1)
            )
            mentions.append(Mention(opinion, min(first, opening[0]), max(last, closing[1])))
        return mentions

    def _judged_aspects(self, texts: Sequence[str]) -> list[list[Mention]]:
        """Each sentence is tagged, and each aspect judged in it."""
        tokenizer, tidied = self.scorer.tokenizer, list(map(tidy, texts))
        owned = [
            (number, s) for number, own in enumerate(tidied) for s in tokenizer.sentences(own.text)
        ]
        tags = self.tagger([sentence for _, sentence in owned]) if owned else []
        found = [
            (number, sentence, start, end)
            for (number, sentence), own in zip(owned, tags, strict=True)
            for start, end in spans_of(sentence, own)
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
        return mentions
