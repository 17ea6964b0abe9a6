"""The aspects that name the thing reviewed, whose opinions go by their words instead."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sentihop.reviews.findings.summary import OTHER, WHOLE, share
from sentihop.reviews.findings.themes.clusters import nearest
from sentihop.reviews.findings.themes.common_themes import BRAND, OF_THE_WHOLE, listed_themes
from sentihop.reviews.findings.themes.phrases import commonest, phrase_of, singular
from sentihop.reviews.findings.themes.proper_names import proper_names
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.subjects import subjects_of
from sentihop.reviews.findings.themes.topics import Topics

# The share of an aspect's mentions after "this" that makes it the product, and the share that its
# interval must stay above. Parts have next to none.
POINTED_AT, SURELY_POINTED_AT = 0.2, 0.12
POINTED_AT_IF_FIRST = 0.02  # the latter is enough for what is both named and pointed at most
OF_ALL_POINTING = 0.02  # the least share that a name has of all the "this" in a file
OFTEN_NAMED = 0.005  # the share of mentions from which a brand is told as a name
SYNONYM = 0.78  # the base's cosine of "phone" and "smartphone" is above it
# The common themes of things that are sold. "This price" and "this update" are never the product.
GOODS = {"food", "drinks", "seating", "battery", "screen", "sound", "entertainment", "teachers"}
# Of the usual words, those whose longer forms are the product too, unlike "menu items".
ALWAYS = ("product", "place", "hotel", "airline", "flight", "trip", "stay")
# What is often reviewed, but also often a part. It is the product if nothing is named more.
OFTEN_REVIEWED = {"app", "game", "book", "course", "restaurant", "cafe", "café", "shop", "store"}


class Hints(NamedTuple):
    """What the user has said of the reviews."""

    listed: Mapping[str, str] = {}  # the theme of some phrases, from a themes file
    product: Sequence[str] = ()  # its names
    groups: Sequence[str] = ()  # the values of the columns that the reviews are grouped by
    categories: Mapping[str, list[str]] = {}  # a closed list of themes, each with its examples


class Product(NamedTuple):
    aspects: set[str]  # that name it, or name nothing in particular
    names: list[str]  # those of them that were found or given, the commonest first
    overruled: Sequence[str] = ()  # names that were found, but that the user's list makes themes


Pointing = Mapping[str, list[int]]  # for an aspect, the review of each of its opinions after "this"


def find_product(topics: Topics, space: Space | None, hints: Hints) -> Product:
    """Without a space, only the usual words and the user's are known."""
    aspects, pointed_at = Counter[str](), defaultdict[str, list[int]](list)
    for topic in topics():
        if topic.aspect:
            aspects[topic.aspect] += 1
            pointed_at[topic.aspect] += [topic.source] if topic.is_pointed_at else []
    listed = listed_themes()
    kinds = space.common_themes(list(aspects)) if space else {a: listed.get(a) for a in aspects}
    vague = {aspect for aspect, kind in kinds.items() if kind in OF_THE_WHOLE}
    vague |= _ending_in(aspects, ALWAYS)
    saved = [phrase for phrase, theme in hints.listed.items() if theme == WHOLE]
    found = _ending_in(aspects, [p for p in saved if p not in listed]) | aspects.keys() & saved
    if space:
        nouns = _pointed_at(_nouns(aspects), aspects, pointed_at)
        found |= aspects.keys() & nouns
        nouns = [noun for noun in nouns if listed.get(noun) not in OF_THE_WHOLE]
        found |= _ending_in(aspects, [*nouns, *_synonyms([*nouns, *hints.product], kinds, space)])
        found |= _kinds_pointed_at(aspects, found | vague, pointed_at, space)
        vague |= proper_names(topics, space)
        often = max(3, OFTEN_NAMED * aspects.total())
        found |= {a for a, kind in kinds.items() if kind == BRAND and aspects[a] >= often}
    given = _spelled_as(aspects, hints.product) | _ending_in(aspects, hints.product)
    themed = {phrase for phrase, theme in hints.listed.items() if theme != WHOLE}
    named = ((found | _spelled_as(aspects, hints.groups)) - themed) | given
    overruled = (found | aspects.keys() & ALWAYS) & (themed - given)
    names = (_shortest(group, aspects) for group in (named, overruled))
    return Product((vague - themed) | named, *names)


def _pointed_at(
    group_of: Mapping[str, str], aspects: Counter[str], pointed_at: Pointing
) -> list[str]:
    """The groups of aspects that follow "this" as only the thing reviewed does."""
    uses, pointed, reviews = Counter[str](), Counter[str](), defaultdict[str, set[int]](set)
    for aspect, group in group_of.items():
        uses[group] += aspects[aspect]
        pointed[group] += len(pointed_at[aspect])
        reviews[group].update(pointed_at[aspect])
    most_uses, most_pointed = (max(counts.values(), default=0) for counts in (uses, pointed))
    most_uses = max(most_uses, *aspects.values(), 0)
    fewest = max(2, OF_ALL_POINTING * sum(map(len, pointed_at.values())))

    def is_product(group: str) -> bool:
        part, is_first = share(pointed[group], uses[group]), pointed[group] == most_pointed
        if uses[group] == most_uses and group in OFTEN_REVIEWED:
            return True
        theme = listed_themes().get(group, WHOLE)
        if (
            len(reviews[group]) < 2
            or pointed[group] < fewest
            or theme not in (*GOODS, *OF_THE_WHOLE)
        ):
            return False
        if is_first and uses[group] == most_uses and pointed[group] > fewest:
            return part.low >= POINTED_AT_IF_FIRST
        return part.value >= POINTED_AT and part.low >= SURELY_POINTED_AT

    return list(filter(is_product, uses))


def _synonyms(names: list[str], kinds: Mapping[str, str | None], space: Space) -> list[str]:
    """The aspects of one word that are no common theme's, and mean the same as one of the names."""
    words = [aspect for aspect, kind in kinds.items() if kind is None and " " not in aspect]
    near = nearest(words, [name.casefold() for name in names], space.base) if names else {}
    return [word for word, (_, cosine) in near.items() if cosine >= SYNONYM]


def _kinds_pointed_at(
    aspects: Counter[str], known: set[str], pointed_at: Pointing, space: Space
) -> set[str]:
    """In reviews of many products each is rare, and only their kind is often pointed at."""
    rest = Counter({aspect: uses for aspect, uses in aspects.items() if aspect not in known})
    kinds = {a: kind for a, kind in subjects_of(rest, Counter(), space).items() if kind != OTHER}
    pointed = set(_pointed_at(kinds, aspects, pointed_at))
    return {aspect for aspect, kind in kinds.items() if kind in pointed}


def _shortest(names: set[str], aspects: Counter[str]) -> list[str]:
    """The commonest first, and without "desk lamps" after "lamp"."""
    nouns, shown = _nouns(aspects), dict[str, None]()
    heads = set[str]()
    for aspect in commonest(Counter({name: aspects[name] for name in names})):
        if nouns[aspect] not in heads:
            shown[aspect] = None
            heads |= set() if " " in aspect else {nouns[aspect]}
    return list(shown)


def _nouns(phrases: Collection[str]) -> dict[str, str]:
    """The noun of each, in the singular: its last word before any "in" or "of"."""
    nouns = {phrase: _before_links(phrase)[-1] for phrase in phrases}
    known = set(nouns.values())
    return {phrase: singular(noun, known) for phrase, noun in nouns.items()}


def _before_links(phrase: str) -> list[str]:
    return re.split(r" (?:of|in|at|on|for|from|to|with) ", phrase)[0].split()


def _ending_in(aspects: Collection[str], names: Sequence[str]) -> set[str]:
    """With "lamp", also "desk lamps" and "lamp in red" name the product, but not "lamp shade"."""
    wanted = set(filter(None, map(phrase_of, names)))
    nouns = _nouns([*aspects, *wanted])

    def plain(phrase: str) -> list[str]:
        noun = nouns[phrase]  # "seating" is the seat, but "parking" is not the park
        is_goods = listed_themes().get(noun) in GOODS
        return [*_before_links(phrase)[:-1], noun.removesuffix("ing") if is_goods else noun]

    def endings(words: list[str]) -> set[str]:
        return {" ".join(words[at:]) for at in range(len(words))}

    linked = {name for name in wanted if _before_links(name) != name.split()}  # "call of duty"
    ends = {" ".join(plain(name)) for name in wanted - linked}
    return {a for a in aspects if endings(plain(a)) & ends or endings(a.split()) & linked}


def _spelled_as(aspects: Collection[str], values: Sequence[str]) -> set[str]:
    """A column may have "british-airways" for what the reviews call "British Airways"."""

    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text)

    known = {letters(phrase_of(value)) for value in values} - {""}
    return {aspect for aspect in aspects if singular(letters(aspect), known) in known}
