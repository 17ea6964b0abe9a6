"""Grouping reviews of many languages by the English for their phrases.

The multilingual base puts a word only near its translation, and the rules of grouping and the
common list know English. So a phrase that the glossary has is replaced before anything is grouped.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from sentihop.reviews.findings.themes.common_themes import glossary, listed_themes
from sentihop.reviews.findings.themes.phrases import phrase_of, runs_in
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.topics import Topics
from sentihop.text.language import likely_languages

ALIKE = 0.2  # the base's cosine that a phrase needs with the English for another form of it
# Articles and words of degree, in the glossary's languages.
_FILLERS = re.compile(
    r"^(?:(?:d(?:er|ie|as|e[mns])|el|l[aeo]s?|il|het|sehr|super|echt|wirklich|extrem|total|ziemlich|"
    r"etwas|muy|bastante|un poco?|très|vraiment|assez|un peu|molto|muito|heel|erg) |l['’]|"
    r"非常|特别|真的|比较|有点|十分|超级|很|挺|蛮|真|太|也|都|とても|とっても|すごく|かなり|本当に|大変|少し|ちょっと)+"
)
_ENDING = re.compile(r"(?<=[a-zß-ÿ]{4})(?:e[mnrs]?|[aoi]s?)\b|(?:でした|です|了|的)$")
TextOf = Callable[[int], str]  # from a review's number


class Translated(NamedTuple):
    topics: Topics
    hints: Hints
    english: Mapping[str, str]  # for each phrase that was replaced


def translated(topics: Topics, text_of: TextOf, hints: Hints, space: Space) -> Translated:
    """A phrase that the user lists stays as it is, and so does one with a category's in it."""
    if not space.is_multilingual:
        return Translated(topics, hints, {})
    examples = {*chain(*hints.categories.values())}
    given = {*hints.listed, *examples, *map(phrase_of, [*hints.product, *hints.groups])}
    used = {phrase for topic in topics() for phrase in (topic.aspect, topic.words)}
    known = _surely_foreign(in_english(used | given, space), topics, text_of)
    examples |= {name for name in map(phrase_of, hints.categories) if " " in name}
    english = {p: known[p] for p in known if p not in hints.listed and not runs_in(p, examples)}
    hints = _with_english(hints, known)
    return Translated(lambda: (topic.in_words(english) for topic in topics()), hints, english)


def _surely_foreign(english: Mapping[str, str], topics: Topics, text_of: TextOf) -> dict[str, str]:
    """A "sale" is dirt only in French. So plain letters must be mostly in foreign reviews."""

    @lru_cache(1)  # a review's opinions come together
    def is_english(review: int) -> bool:
        return next(iter(likely_languages(text_of(review))), None) == "en"

    lead = Counter[str]()
    for topic in topics():
        for phrase in (topic.aspect, topic.words):
            if phrase in english and phrase.isascii():
                lead[phrase] += -1 if is_english(topic.source) else 1
    return {p: english[p] for p in english if lead[p] > 0 or not p.isascii()}


def _with_english(hints: Hints, english: Mapping[str, str]) -> Hints:
    """Each of the user's phrases brings its English, unless another is that or brought it first."""
    listed = [*hints.listed, *chain(*hints.categories.values())]
    taken, forms = set(listed), dict[str, list[str]]()
    for phrase in listed:
        forms[phrase] = [phrase, *{english.get(phrase, phrase)} - taken]
        taken.update(forms[phrase])

    def both(names: Sequence[str]) -> list[str]:
        return [*names, *filter(None, map(english.get, map(phrase_of, names)))]

    return Hints(
        {phrase: theme for given, theme in hints.listed.items() for phrase in forms[given]},
        both(hints.product),
        both(hints.groups),
        {
            name: [p for given in its for p in forms[given]]
            for name, its in hints.categories.items()
        },
    )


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
        guess = glossary().get(bare) or glossary().get(bare.removesuffix("s"))
        if guess := guess or _by_stem().get(_ENDING.sub("", bare)):
            yield phrase, guess


@cache
def _by_stem() -> Mapping[str, str]:
    forms = reversed(glossary().items())  # so that the first of a stem's forms counts
    return {_ENDING.sub("", form.removeprefix("很")): english for form, english in forms}
