"""The phrases that the lenses learn from: those of labelled opinions, and the common list's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from sentihop.reviews.findings.summary import WHOLE
from sentihop.reviews.findings.themes.common_themes import (
    BRAND,
    PERSON,
    entries_in,
    glossary,
    listed_problems,
    listed_themes,
)
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.subjects import PEOPLE
from sentihop.reviews.training.themes.domains import Labelled

OF_THE_WHOLE = 0.4  # the share of an aspect's opinions that marks it as the product
IN_WORDS = ("price", "cleanliness")  # themes that the words tell, whatever the aspect
FRAMES = ("the {} here", "no {}", "their {} in general", "lack of {}", "as for the {}", "extra {}")
PROBLEM_FRAMES = (
    *("a bit {}", "always {}", "seemed rather {}", "{} at times", "can be very {}"),
    *("unbelievably {}", "{} as usual", "often gets {}", "far too {} for me"),
)
MOST_WORDS = 4  # of a real phrase that is taken to mean what its last word does


class Examples(NamedTuple):
    """The phrases that decide a domain's opinions."""

    vectors: Tensor
    themes: Tensor  # numbered within the domain
    entries: Tensor  # of the common list, or -1
    weights: Tensor


def examples_of(opinions: Sequence[Labelled], plain: Space) -> Examples:
    """The common list overrules the labels, which call whatever fits no category the whole."""
    uses, listed = Counter(_deciding(opinions)), listed_themes()
    kept = sorted((p, t) for p, t in uses if p and not (t == WHOLE and entries_in(p, listed)))
    themes, entries = sorted({theme for _, theme in kept}), plain.lenses.themes.entries
    named = [listed.get(phrase, theme) for phrase, theme in kept]
    return Examples(
        torch.tensor(plain.base([phrase for phrase, _ in kept])),
        torch.tensor([themes.index(theme) for _, theme in kept]),
        torch.tensor([entries.index(name) if name in entries else -1 for name in named]),
        torch.tensor([uses[key] ** 0.5 for key in kept]),
    )


def _deciding(opinions: Sequence[Labelled]) -> Iterator[tuple[str, str]]:
    """The phrases that tell a theme, each with that theme, or with BRAND or PERSON."""
    themes_of: dict[str, Counter[str]] = defaultdict(Counter)
    capital = Counter[str]()
    for topic, theme in opinions:
        themes_of[topic.aspect][theme] += 1
        capital[topic.aspect] += topic.capital
    for topic, theme in opinions:
        themes, is_name = themes_of[topic.aspect], capital[topic.aspect] > 0
        if not topic.aspect or themes[WHOLE] >= OF_THE_WHOLE * themes.total():
            yield topic.words, theme
            if is_name:
                yield topic.aspect, BRAND
        elif theme in IN_WORDS:
            yield topic.words, theme
        elif is_name:
            if theme in PEOPLE and not entries_in(topic.aspect, listed_themes()):
                yield topic.aspect, PERSON
        elif 2 * themes[theme] > themes.total():
            yield topic.aspect, theme


def varied(listed: Mapping[str, str], real: Sequence[str]) -> dict[str, str]:
    """The listed phrases, also as reviews have them: within longer ones, made up and real."""
    entry_of = {}
    for number, (phrase, entry) in enumerate(listed.items()):
        if phrase in listed_problems():
            entry_of[PROBLEM_FRAMES[number % len(PROBLEM_FRAMES)].format(phrase)] = entry
        elif entries_in(phrase, listed):
            entry_of[FRAMES[number % len(FRAMES)].format(phrase)] = entry
    for phrase in real:
        entries, words = entries_in(phrase, listed), phrase.split()
        if len(entries) == 1 and len(words) <= MOST_WORDS and entries_in(words[-1], listed):
            entry_of[phrase] = entries.pop()
    return entry_of | dict(listed)


def in_other_languages(listed: Mapping[str, str]) -> dict[str, str]:
    """Half of the glossary's forms of the listed phrases, so that they do not drown the English."""
    forms = list(glossary().items())[::2]
    return {form: listed[english] for form, english in forms if english in listed}
