"""How well an opinion's sentence would read as a quote, without the review round it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from sentihop.reviews.findings.review import Mention

GLANCE, LONG = 70, 200  # characters of a sentence that is read at once, and of one that is not
MORE = 8  # characters that a sentence needs beyond its marked words, to say more than they do
# What each is worth, beside a sureness and a typicality that run from 0 to 1.
SHORT, FULL, WHOLE_SENTENCE, NAMES_ITS_ASPECT, ALONE, UNOPPOSED = 1.5, 1.2, 0.3, 0.2, 0.8, 0.5
# Earned if no turn before the opinion may reverse it. The model often misses such a turn.
STRAIGHT = 1.0
_TURN = re.compile(
    r"\b(?:gone|no longer|used to|unlike|expect\w*|thought|heard|if)\b", re.IGNORECASE
)
_ENDING = re.compile(r"(?<!\.)[.!?。]\W{0,3}$")


def clarities(mentions: Sequence[Mention]) -> Iterator[float]:
    """Of each of a review's opinions. The clearest is sure, short, whole and about one thing."""
    sentences = [(mention.part.start, mention.first) for mention in mentions]
    opinions = Counter(sentences)
    alike = Counter(zip(sentences, (m.prediction.label for m in mentions), strict=True))
    for sentence, mention in zip(sentences, mentions, strict=True):
        text, length = mention.prediction.text, mention.last - mention.first
        opening, ending = text[mention.first], text[max(0, mention.last - 8) : mention.last]
        marked = sum(end - start for start, end in mention.marked)
        yield (
            (0.0 if mention.is_by_heading else mention.sureness)
            + SHORT * min(1, max(0, (LONG - length) / (LONG - GLANCE)))
            + FULL * (length >= marked + MORE)
            + WHOLE_SENTENCE * bool(not opening.islower() and _ENDING.search(ending))
            + NAMES_ITS_ASPECT * bool(mention.aspect)
            + STRAIGHT * (not _TURN.search(text, mention.first, mention.marked[-1][0]))
            + ALONE / opinions[sentence]
            + UNOPPOSED * (alike[sentence, mention.prediction.label] == opinions[sentence])
        )
