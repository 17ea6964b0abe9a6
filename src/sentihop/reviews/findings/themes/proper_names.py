"""The names of people and brands that the space alone is unsure of. They are no themes."""

import re
from collections import Counter
from collections.abc import Iterable

from sentihop.reviews.findings.themes.common_themes import BRAND, PERSON
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.subjects import PEOPLE
from sentihop.reviews.findings.themes.topics import Topics

# The cosine with brands or people that makes a capitalised aspect a name. If it only ever starts a
# sentence, it needs more, and most as a brand, which many things are like.
LIKE_A_NAME, SURELY = 0.3, {PERSON: 0.35, BRAND: 0.45}
AS_OF_PEOPLE = 1 / 3  # or this share of its opinions has words such as "rude" and "friendly"
TITLED = re.compile(r"(?:mrs?|ms|miss|dr|prof|professor) \w")


def people_among(aspects: Iterable[str], space: Space) -> set[str]:
    """Those that are a person's name by their wording alone."""
    kinds = space.common_themes(sorted(aspects))
    return {aspect for aspect, kind in kinds.items() if kind == PERSON or TITLED.match(aspect)}


def proper_names(topics: Topics, space: Space) -> set[str]:
    capital = Counter[str]()
    for topic in topics():
        capital[topic.aspect] += topic.capital
    kinds = space.common_themes([aspect for aspect in capital if aspect and capital[aspect] >= 0])
    aspects, names = {aspect for aspect, kind in kinds.items() if not kind}, set[str]()
    for kind, surely in SURELY.items():
        near = space.nearness(sorted(aspects), kind)
        names |= {a for a in aspects if near[a] >= (LIKE_A_NAME if capital[a] else surely)}
    aspects -= names
    judged = Counter((t.aspect, t.words) for t in topics() if t.aspect in aspects and t.words)
    themes = space.common_themes([words for _, words in judged])
    uses, as_of_people = Counter[str](), Counter[str]()
    for (aspect, words), count in judged.items():
        uses[aspect] += count
        as_of_people[aspect] += count * (themes[words] in PEOPLE)
    return names | {a for a in uses if as_of_people[a] >= AS_OF_PEOPLE * uses[a]}
