"""What people ask for: the requests that mean the same, under one name."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from sentihop.reviews.findings.themes.clusters import clusters_of
from sentihop.reviews.findings.themes.common_themes import PRODUCT, listed_themes
from sentihop.reviews.findings.themes.phrases import commonest
from sentihop.reviews.findings.themes.space import Space, mean_of, unit
from sentihop.reviews.findings.themes.topics import Topics, is_bare_plea

CUT = 0.66  # the cosine down to which requests are one
BEST_WORDS, A_WORD = 4, 0.04  # a name loses so much of its cosine for each word more or fewer
# Only at the opening. A later "not" is of the fault, as in "fix the app not loading".
_NEGATION = re.compile(
    r"(?:(?:wish|hope|they|you|it|would|could|should|must|needs?|to|do|bitte|por favor) )*"
    r"(?:(?:do|would|should)n'?t|not|never|no more|stop(?! crash| freez| lag)|kein\w*|ne) "
    r"|请?不要"
)
_REMOVAL = re.compile(
    r"\b(?:remov(?:e|ed|ing)|deleted?|get rid|tak(?:e|ing) away|ditch|fewer|less|reduce|lower|"
    r"had no|entfernen|quitar|supprimer)\b"
)
_MEANS = re.compile(r"\b(?:option|way|able|ability|button|let \w+|allow)\b")  # to remove a thing


def is_against(phrase: str) -> bool:
    """Whether it asks for less of a thing. The base hardly tells that from asking for more."""
    is_removal = bool(_REMOVAL.search(phrase) and not _MEANS.search(phrase))
    return bool(_NEGATION.match(phrase)) != is_removal


def find_requests(topics: Topics, space: Space, product: Collection[str]) -> dict[str, str]:
    """The name of the request that each phrase makes. `product` has the aspects of the whole.

    "Please fix this" tells nobody what to do, so it makes none.
    """
    uses, aspects = Counter[str](), defaultdict[str, Counter[str]](Counter)
    names_of_product = {name for name in product if listed_themes().get(name) != PRODUCT}
    for topic in topics():
        if topic.asked and not is_bare_plea(
            topic.asked, [topic.aspect] * (topic.aspect in product)
        ):
            uses[topic.asked] += 1
            aspects[topic.asked].update([] if topic.aspect in product else [topic.aspect])

    def unnamed(phrase: str) -> str:
        """Without the product's name, which would make any two requests alike."""
        return " ".join(word for word in phrase.split() if word not in names_of_product) or phrase

    def vectors(phrases: Sequence[str]) -> np.ndarray:
        """What is asked for counts as much as the whole phrase, so "please add" joins nothing."""
        things = [(commonest(aspects[phrase]) or [phrase])[0] for phrase in phrases]
        return unit(space.base([*map(unnamed, phrases)]) + space.base([*map(unnamed, things)]))

    names = {phrase: phrase for phrase in uses}
    against = Counter({phrase: uses[phrase] for phrase in uses if is_against(phrase)})
    sides = against, uses - against
    for cluster in (cluster for side in sides for cluster in clusters_of(side, vectors, CUT)):
        phrases = commonest(cluster)
        lengths = np.array([len(phrase.split()) for phrase in phrases])
        fitness = space.base(phrases) @ mean_of(cluster, space.base) - A_WORD * abs(
            lengths - BEST_WORDS
        )
        names |= dict.fromkeys(phrases, phrases[fitness.argmax()])
    return names
