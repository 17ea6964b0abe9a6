"""What each phrase is about, by the reviews alone: a common theme, or one of their own."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from sentihop.reviews.findings.summary import OTHER, WHOLE
from sentihop.reviews.findings.themes.clusters import clusters_of, nearest
from sentihop.reviews.findings.themes.common_themes import (
    OF_THE_WHOLE,
    PERSON,
    entries_in,
    listed_themes,
)
from sentihop.reviews.findings.themes.cores import cores_of, things_named
from sentihop.reviews.findings.themes.names import name_of, respelled
from sentihop.reviews.findings.themes.phrases import commonest
from sentihop.reviews.findings.themes.space import Space

CUT = 0.4  # the cosine down to which phrases are one theme,
JOINING, FAR_LARGER = 0.38, 3  # and down to which they join a common one that is so much larger
ESTABLISHED = 10  # opinions, which it needs too, or strays would be most of it
PEOPLE = ("staff", "teachers")  # a person's name goes to the larger of these common themes
LIKE_A_PERSON = 0.2  # the cosine with people's names from which a word cannot name those
ANCHORED = 0.25  # the share of a common theme's opinions that must have one of its phrases
TRANSLATION = 0.6  # the multilingual base's cosine from which a phrase counts as a listed one
MANY = 100  # opinions, from which a phrase that is used once, perhaps a typo, names no theme


def subjects_of(
    aspects: Counter[str],
    words: Counter[str],
    space: Space,
    product: Collection[str] = (),
    saved: Collection[str] = (),
) -> dict[str, str]:
    """The name of each phrase's theme. The counts are of the opinions that a phrase decides.

    A group with one of the `saved` phrases always has a name.
    """
    uses, cores = aspects + words, cores_of(aspects, product)
    cores |= {phrase: cores[thing] for phrase, thing in things_named(words, aspects).items()}
    phrases: dict[str, Counter[str]] = defaultdict(Counter)  # of each core
    for phrase in commonest(uses):
        phrases[cores.get(phrase, phrase)][phrase] = uses[phrase]
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    unknown, is_large = Counter[str](), uses.total() >= MANY
    for core, theme in _common_themes(phrases, space, is_large).items():
        if theme is None or theme in product:  # in reviews of seats, "seating" is no theme
            unknown[core] = phrases[core].total()
        elif theme in OF_THE_WHOLE:  # but an aspect is so only if it names the product
            for phrase, count in phrases[core].items():
                groups[OTHER if phrase in aspects else WHOLE][phrase] = count
        else:
            groups[theme].update(phrases[core])
    people, names = groups.pop(PERSON, ()), dict.fromkeys(uses, OTHER)
    sizes = {name: group.total() for name, group in groups.items() if name not in (WHOLE, OTHER)}
    plain, own = cores_of(aspects), dict[str, Counter[str]]()
    rare = sorted(space.hardly_known(list(unknown)))
    alone = [Counter({core: unknown.pop(core)}) for core in rare]
    for cluster in (*clusters_of(unknown, space.fine_vectors, CUT), *alone):
        members = Counter({p: count for core in cluster for p, count in phrases[core].items()})
        theme, cosine = space.nearest_theme(cluster)
        needed = max(FAR_LARGER * members.total(), ESTABLISHED if is_large else 0)
        if cosine >= JOINING and sizes.get(theme, 0) >= needed:
            groups[theme].update(members)
        else:
            things = Counter(plain[p] for p in members if p in plain for _ in range(aspects[p]))
            # Words that judge name a theme only if they are used again and again.
            name = name_of(things, 2 if is_large else 1) or name_of(members, 3 if is_large else 1)
            name = name or next((phrase for phrase in members if phrase in saved), OTHER)
            own.setdefault(name, Counter()).update(members)
    for name, right in respelled(Counter({name: own[name].total() for name in own})).items():
        names |= dict.fromkeys(own[name], right)
    of_people = max(PEOPLE, key=lambda theme: groups[theme].total())
    for theme, members in groups.items():
        name = _common_name(theme, members, aspects, space)
        names |= dict.fromkeys([*members, *(people if theme == of_people else ())], name)
    return names


def _common_themes(
    phrases: Mapping[str, Counter[str]], space: Space, is_large: bool
) -> dict[str, str | None]:
    """Among many phrases a few are near any theme by chance, so some must use the theme's words."""
    found, uses, anchored = space.common_themes(list(phrases)), Counter[str](), Counter[str]()
    english = _listed_like([core for core in found if found[core] and is_large], space)
    for core, theme in found.items():
        if theme and is_large and theme not in (*OF_THE_WHOLE, PERSON, OTHER):
            uses[theme] += phrases[core].total()
            entries = entries_in(english.get(core, core), listed_themes())
            anchored[theme] += phrases[core].total() * (theme in entries)
    unsure = {theme for theme in uses if anchored[theme] < ANCHORED * uses[theme]}
    return {core: None if theme in unsure else theme for core, theme in found.items()}


def _listed_like(phrases: list[str], space: Space) -> dict[str, str]:
    """The listed phrase that each is a translation of, if the space knows many languages."""
    near = nearest(phrases, list(listed_themes()), space.base) if space.is_multilingual else {}
    return {phrase: listed for phrase, (listed, cosine) in near.items() if cosine >= TRANSLATION}


def _common_name(theme: str, members: Counter[str], aspects: Counter[str], space: Space) -> str:
    """The list's name, unless the theme is all one aspect, or mostly one that is not listed."""
    name = name_of(members, fewest=1 if len(members) == 1 else 2)
    if name is None or theme in (WHOLE, OTHER):
        return theme
    if space.is_multilingual and name not in listed_themes():  # it may be in any language
        return theme
    if name in listed_themes():
        return name if aspects[name] == members.total() else theme
    is_person = theme in PEOPLE and space.nearness([name], PERSON)[name] >= LIKE_A_PERSON
    return name if 2 * aspects[name] > members.total() and not is_person else theme
