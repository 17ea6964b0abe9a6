"""Raw reviews in, judged aspects out: each sentence is tagged, and each aspect judged in it."""

from collections.abc import Sequence
from dataclasses import replace

from sentihop.analysis.ledger import Mention
from sentihop.extraction.sentences import cut
from sentihop.inference.extractors import open_tagger
from sentihop.inference.scorer import Scorer
from sentihop.models.base.tagging import spans_of
from sentihop.records import Example


class Analyzer:
    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.tagger = scorer, open_tagger(scorer)

    def analyze(self, texts: Sequence[str]) -> list[list[Mention]]:
        """The mentions of each text, in order, with offsets into the text as it was given."""
        tokenizer = self.scorer.tokenizer
        owned = [(number, s) for number, text in enumerate(texts) for s in cut(tokenizer, text)]
        tags = self.tagger([sentence for _, sentence in owned]) if owned else []
        found = [
            (number, sentence, start, end)
            for (number, sentence), own in zip(owned, tags, strict=True)
            for start, end in spans_of(sentence, own)
        ]
        examples = [Example(s.text, start - s.offset, end - s.offset) for _, s, start, end in found]
        mentions: list[list[Mention]] = [[] for _ in texts]
        for (number, s, start, end), judged in zip(
            found, self.scorer.predict(examples), strict=True
        ):
            placed = replace(judged, text=texts[number], start=start, end=end, narrowed=False)
            mentions[number].append(Mention(placed, s.offset, s.offset + len(s.text)))
        return mentions
