"""Grouping reviews of many languages by the English for their phrases.

The multilingual base puts a word only near its translation, and the rules of grouping and the
common list know English. So a phrase that the glossary has is replaced before anything is grouped.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from sentihop.reviews.findings.themes.common_themes import glossary, listed_themes
from sentihop.reviews.findings.themes.phrases import phrase_of
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.topics import Topics

ALIKE = 0.2  # the base's cosine that a phrase needs with the English for another form of it
# Articles and words of degree, in the glossary's languages.
_FILLERS = re.compile(
    r"^(?:(?:d(?:er|ie|as|e[mns])|el|l[aeo]s?|il|het|sehr|super|echt|wirklich|extrem|total|ziemlich|"
    r"etwas|muy|bastante|un poco?|très|vraiment|assez|un peu|molto|muito|heel|erg) |l['’]|"
    r"非常|特别|真的|比较|有点|十分|超级|很|挺|蛮|真|太|也|都|とても|とっても|すごく|かなり|本当に|大変|少し|ちょっと)+"
)
_ENDING = re.compile(r"(?<=[a-zß-ÿ]{4})(?:e[mnrs]?|[aoi]s?)\b|(?:でした|です|了|的)$")


class Translated(NamedTuple):
    topics: Topics
    hints: Hints
    english: Mapping[str, str]  # for each phrase that was replaced


def translated(topics: Topics, hints: Hints, space: Space) -> Translated:
    """A phrase that the user lists stays as it is, and brings its translations with it."""
    if not space.is_multilingual:
        return Translated(topics, hints, {})
    examples = [phrase for phrases in hints.categories.values() for phrase in phrases]
    listed, names = [*hints.listed, *examples], list(map(phrase_of, hints.product))
    used = {phrase for topic in topics() for phrase in (topic.aspect, topic.words)}
    english = in_english({*used, *listed, *names}, space)
    taken, forms = set(listed), dict[str, list[str]]()
    for phrase in listed:  # with its English, unless another listed phrase is or has that
        forms[phrase] = [phrase, *{english.pop(phrase, phrase)} - taken]
        taken.update(forms[phrase])
    hints = hints._replace(
        listed={p: theme for given, theme in hints.listed.items() for p in forms[given]},
        categories={
            name: [p for given in phrases for p in forms[given]]
            for name, phrases in hints.categories.items()
        },
        product=[*hints.product, *(english[name] for name in names if name in english)],
    )
    return Translated(lambda: (topic.in_words(english) for topic in topics()), hints, english)


def in_english(phrases: Iterable[str], space: Space) -> dict[str, str]:
    """For those that the glossary has, also with an article, a "very" or another ending."""
    english = {*listed_themes(), *glossary().values()}
    foreign = sorted(set(phrases) - english - {""})
    exact = {phrase: glossary()[phrase] for phrase in foreign if phrase in glossary()}
    guessed = dict(_guesses([phrase for phrase in foreign if phrase not in exact]))
    space.embed_all([*guessed, *guessed.values()])

    def is_alike(*pair: str) -> bool:
        first, second = space.base(pair)
        return bool(first @ second >= ALIKE)

    return exact | {phrase: guess for phrase, guess in guessed.items() if is_alike(phrase, guess)}


def _guesses(phrases: Iterable[str]) -> Iterator[tuple[str, str]]:
    for phrase in phrases:
        bare = _FILLERS.sub("", phrase)
        stem = _ENDING.sub("", bare)
        # A stem alone may be English, as "content" is. Other scripts have no such words.
        is_marked = stem != phrase or not phrase.isascii()
        guess = glossary().get(bare) or glossary().get(bare.removesuffix("s"))
        if guess := guess or (_by_stem().get(stem) if is_marked else None):
            yield phrase, guess


@cache
def _by_stem() -> Mapping[str, str]:
    forms = reversed(glossary().items())  # so that the first of a stem's forms counts
    return {_ENDING.sub("", form.removeprefix("很")): english for form, english in forms}
