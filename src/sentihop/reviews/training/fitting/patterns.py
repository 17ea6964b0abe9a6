"""Short texts made of the training data's own words, in ways of writing that it seldom has."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from sentihop.core.records import Opinion

# <A> is an aspect, and + and - are adjectives of praise and of complaint. A judgement is
# [words|label], and is of all aspects in its clause.
GOOD = (
    "[Pros|positive]: <A>.",
    "[Pros|positive]: the <A>, <A> and <A>.",
    "[Liked|positive]: the <A>.",
    "The <A>? [+|positive].",
    "The <A> is [not -|positive].",
    "The <A> [wasn't - at all|positive].",
    "The <A> and the <A> were [+|positive].",
    "[No issues|positive] with the <A>.",
    "We [can't fault|positive] the <A>.",
)
BAD = (
    "[Cons|negative]: <A>.",
    "[Cons|negative]: the <A>, <A> and <A>.",
    "[Disliked|negative]: the <A>.",
    "The <A>? [-|negative].",
    "The <A> is [not +|negative].",
    "The <A> [wasn't very +|negative].",
    "The <A> and the <A> were [-|negative].",
    "I wish the <A> was [more +|negative].",
    "The <A> [could have been more +|negative].",
    "The <A> was [anything but +|negative].",
)
_SLOT = re.compile(r"<A>|\[(.+?)\|(\w+)\]|[^<\[]+")
_BEFORE_ADJECTIVE = re.compile(r"\b(?:is|was|are|were|very) $")


def made_up(opinions: Sequence[Opinion], count: int, random: Random) -> Iterator[list[Opinion]]:
    """The opinions of each new text. Data without English adjectives of both labels gives none."""
    aspects = [o.aspect.lower() for o in opinions if o.aspect and o.aspect[1:].islower()]
    good, bad = (_adjectives(opinions, label) for label in ("positive", "negative"))
    words = {"+": sorted(good - bad), "-": sorted(bad - good)}
    for _ in range(count if aspects and all(words.values()) else 0):
        clauses = [random.choice(GOOD), random.choice(BAD)]
        text, marked = "", []
        for clause in random.sample(clauses, random.choice((1, 2))):
            text, added = _filled(f"{text} " if text else "", clause, aspects, words, random)
            marked += added
        yield [opinion._replace(text=text) for opinion in marked]


def _adjectives(opinions: Sequence[Opinion], label: str) -> set[str]:
    """Words that at least twice are a whole opinion, after "is" or the like."""
    counts = Counter(
        o.words.lower()
        for o in opinions
        if o.label == label and o.words and o.words.isalpha()
        if _BEFORE_ADJECTIVE.search(o.text[: o.opinion_start])
    )
    return {word for word, count in counts.items() if count > 1}


def _filled(
    text: str, clause: str, aspects: list[str], words: dict[str, list[str]], random: Random
) -> tuple[str, list[Opinion]]:
    """The text with the clause after it, and the clause's opinions."""
    named = []
    for slot in _SLOT.finditer(clause):
        start = len(text)
        if slot[0] == "<A>":
            text += random.choice(aspects)
            named.append((start, len(text)))
        elif slot[1]:
            text += re.sub("[+-]", lambda sign: random.choice(words[sign[0]]), slot[1])
            label, judging = slot[2], (start, len(text))
        else:
            text += slot[0]
    return text, [Opinion(text, *aspect, label, *judging) for aspect in named]
