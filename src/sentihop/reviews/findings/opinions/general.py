"""The `Finder` of `general`, which reads whole reviews and marks the words that judge."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from sentihop.predict.answers import FoundOpinion, Prediction
from sentihop.reviews.findings.opinions.finder import Finder
from sentihop.reviews.findings.reading.fillers import without_fillers
from sentihop.reviews.findings.review import Mention
from sentihop.reviews.findings.summary import Span
from sentihop.reviews.findings.themes.grouping import Themes, find_themes
from sentihop.reviews.findings.themes.phrases import Topics
from sentihop.text.cleaning import tidy

if TYPE_CHECKING:
    from sentihop.reviews.model.opinion_scorer import OpinionScorer

WORD_COLUMNS = ("opinion", "opinion_start", "opinion_end")


class GeneralFinder(Finder):
    nothing_found = "no opinion was found"
    batch_size = 256  # a transformer takes seconds for them, and progress must show
    row_columns = ("aspect", "start", "end", *WORD_COLUMNS, "theme", "text_start")
    longest_cell = 5000

    def __init__(self, scorer: "OpinionScorer") -> None:
        self.scorer, self.language = scorer, scorer.language
        self.name, self.labels = scorer.config.variant, scorer.config.labels

    def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        return [without_fillers(self._in_sentences(found)) for found in self.scorer.find(texts)]

    def with_words(self, verdict: Prediction, words: Span) -> Prediction:
        start, end = words
        return FoundOpinion(
            **asdict(verdict), opinion=verdict.text[start:end], opinion_start=start, opinion_end=end
        )

    def themes(self, topics: Topics, reviews: int, listed: Mapping[str, str]) -> Themes:
        return find_themes(topics, reviews, self.scorer.embed, listed)

    def _in_sentences(self, opinions: list[FoundOpinion]) -> list[Mention]:
        """Each opinion with the sentence, or the sentences, that hold its words and its aspect."""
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
