"""Raw reviews in, judged aspects out: each sentence is tagged, and each aspect judged in it."""

from collections.abc import Sequence

from sentihop.analyze.store import Mention
from sentihop.answers import Prediction
from sentihop.core.records import Example
from sentihop.core.spans import spans_of
from sentihop.predict.extractors import open_tagger
from sentihop.predict.scorer import Scorer
from sentihop.text.tidying import tidy


class Analyzer:
    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.tagger = scorer, open_tagger(scorer)

    def analyze(self, texts: Sequence[str]) -> list[list[Mention]]:
        """The mentions of each text, in order, with offsets into the text as it was given."""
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
