"""Short texts made of the training data's own words, in ways of writing that it seldom has."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from sentihop.core.records import Opinion
from sentihop.reviews.training.fitting.lessons import Lesson
from sentihop.reviews.training.fitting.markup import lesson_of

# In the markup of markup.py. A is an aspect, and GOOD and BAD are adjectives.
PRAISE = (
    "{+Pros}: <A>.",
    "{+Pros}: the <A>, <A> and <A>.",
    "{+Liked}: the <A>.",
    "The <A>? {+GOOD}.",
    "The <A> is {+not BAD}.",
    "The <A> {+wasn't BAD at all}.",
    "The <A> and the <A> were {+GOOD}.",
    "{+No issues} with the <A>.",
    "We {+can't fault} the <A>.",
)
COMPLAINTS = (
    "{-Cons}: <A>.",
    "{-Cons}: the <A>, <A> and <A>.",
    "{-Disliked}: the <A>.",
    "The <A>? {-BAD}.",
    "The <A> is {-not GOOD}.",
    "The <A> {-wasn't very GOOD}.",
    "The <A> and the <A> were {-BAD}.",
    "I {!wish the <A> was more GOOD}.",
    "The <A> {-could have been more GOOD}.",
    "The <A> was {-anything but GOOD}.",
)
_SLOT = re.compile(r"(?<=<)A|GOOD|BAD")
_PLAIN_ASPECT = re.compile(r"[\w' -]+")
_BEFORE_ADJECTIVE = re.compile(r"\b(?:is|was|are|were|very) $")


def made_up(opinions: Sequence[Opinion], count: int, random: Random) -> Iterator[Lesson]:
    """Data without English adjectives of both labels gives none."""
    named = [o.aspect.lower() for o in opinions if o.aspect and o.aspect[1:].islower()]
    good, bad = (_adjectives(opinions, label) for label in ("positive", "negative"))
    words = {"GOOD": sorted(good - bad), "BAD": sorted(bad - good)}
    words["A"] = list(filter(_PLAIN_ASPECT.fullmatch, named))
    for _ in range(count if all(words.values()) else 0):
        clauses = [random.choice(PRAISE), random.choice(COMPLAINTS)]
        line = " | ".join(random.sample(clauses, random.choice((1, 2))))
        yield lesson_of(_SLOT.sub(lambda slot: random.choice(words[slot[0]]), line))


def _adjectives(opinions: Sequence[Opinion], label: str) -> set[str]:
    """Words that at least twice are a whole opinion, after "is" or the like."""
    counts = Counter(
        o.words.lower()
        for o in opinions
        if o.label == label and o.words and o.words.isalpha()
        if _BEFORE_ADJECTIVE.search(o.text[: o.opinion_start])
    )
    return {word for word, count in counts.items() if count > 1}
