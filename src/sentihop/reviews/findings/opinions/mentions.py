"""Running a model over texts, and placing each opinion that it finds in its sentence."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sentihop.core.records import Example
from sentihop.core.spans import spans_of
from sentihop.predict.answers import FoundOpinion, Prediction
from sentihop.reviews.findings.review import Mention
from sentihop.text.cleaning import tidy

if TYPE_CHECKING:
    from sentihop.predict.family_scorer import FamilyScorer
    from sentihop.reviews.model.opinion_scorer import OpinionScorer
    from sentihop.training.extraction import Tagger


def read_opinions(scorer: "OpinionScorer", texts: Sequence[str]) -> list[list[Mention]]:
    def read(some: Sequence[str]) -> list[list[Mention]]:
        return [_in_sentences(scorer, found) if found else [] for found in scorer.find(some)]

    return scorer.shared_out(read, texts)


def _in_sentences(scorer: "OpinionScorer", opinions: list[FoundOpinion]) -> list[Mention]:
    """Each opinion with the sentence, or the sentences, that hold its words and its aspect."""
    tidied = tidy(opinions[0].text)
    sentences = scorer.tokenizer.sentences(tidied.text)
    spans = [tidied.as_written(s.offset, s.offset + len(s.text)) for s in sentences]
    starts, mentions = [start for start, _ in spans], []
    for opinion in opinions:
        first = min(at for at in (opinion.start, opinion.opinion_start) if at is not None)
        last = max(opinion.end or 0, opinion.opinion_end)
        opening, _ = spans[max(0, bisect_right(starts, first) - 1)]
        _, closing = spans[max(0, bisect_left(starts, last) - 1)]
        mentions.append(Mention(opinion, min(first, opening), max(last, closing)))
    return mentions


def read_aspects(
    scorer: "FamilyScorer", tagger: "Tagger", texts: Sequence[str]
) -> list[list[Mention]]:
    tidied, split = list(map(tidy, texts)), scorer.tokenizer.sentences
    sentences = [(number, s) for number, text in enumerate(tidied) for s in split(text.text)]
    tagged = tagger([sentence for _, sentence in sentences]) if sentences else []
    found = [
        (number, sentence, start, end)
        for (number, sentence), tags in zip(sentences, tagged, strict=True)
        for start, end in spans_of(sentence, tags)
    ]
    examples = [Example(s.text, start - s.offset, end - s.offset) for _, s, start, end in found]
    mentions: list[list[Mention]] = [[] for _ in texts]
    for (number, s, *span), judged in zip(found, scorer.predict(examples), strict=True):
        text, as_written = texts[number], tidied[number].as_written
        start, end = as_written(*span)
        placed = Prediction(text, text[start:end], start, end, judged.label, judged.probabilities)
        mentions[number].append(Mention(placed, *as_written(s.offset, s.offset + len(s.text))))
    return mentions
