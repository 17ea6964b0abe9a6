"""The words by which an opinion is grouped, and which of them differ only in their spelling."""

import re
from collections import Counter
from collections.abc import Collection, Container
from functools import lru_cache
from unicodedata import normalize

from sentihop.text.cleaning import normalise

# A plural's ending and its singular's, the likeliest first.
ENDINGS = [("s", ""), ("ies", "y"), ("es", ""), ("ves", "fe"), ("ves", "f")]
ENDINGS += [("men", "man"), ("mice", "mouse"), ("people", "person"), ("children", "child")]
SHORTEST = 2  # letters of a singular, so that "OS" is no plural
LONGEST, LONGEST_RUN = 80, 4  # characters of a phrase, and words that are looked up in one

_SEPARATORS = re.compile(
    r"[\s,;:!?#\"“”()*\x00-\x1f\u0964\u3001\u3002¡¿«»]+|\.(?!\w)"
)  # a themes file needs , : and #
_FILLERS = re.compile(
    r"^(?:(?:the|an?|my|our|their|its|it's|it|is|are|was|were|this|these|very|really|so|pretty|"
    r"quite|super|extremely|absolutely|highly|definitely|totally|just|a bit|a little) "
    r"(?!little|bit))+"
)


def phrase_of(words: str) -> str:
    """The words in lower case, without punctuation or a leading "the". An emoji gives nothing."""
    plain = _SEPARATORS.sub(" ", normalize("NFKC", normalise(words)).lower())
    phrase = _FILLERS.sub("", " ".join(plain.split()))[:LONGEST].rstrip(". ")
    return phrase if any(map(str.isalnum, phrase)) else ""


@lru_cache(20_000)
def spelling(aspect: str) -> str:
    folded = normalize("NFKC", normalise(aspect)).casefold()
    return re.sub(r"[-\s\u2010-\u2013]", "", folded) or folded


def singular(spelled: str, known: Collection[str]) -> str:
    """Its singular if the reviews have that too. So no dictionary is needed, and "fries" stays."""
    if spelled.endswith("ss"):
        return spelled
    singulars = (spelled.removesuffix(a) + b for a, b in ENDINGS if spelled.endswith(a))
    return next((form for form in singulars if form in known and len(form) >= SHORTEST), spelled)


def runs_in(phrase: str, known: Container[str]) -> list[str]:
    """The longest runs of its words that are known, from the left."""
    words, runs, start = phrase.split(), [], 0
    while start < len(words):
        ends = range(min(len(words), start + LONGEST_RUN), start, -1)
        end = next((end for end in ends if " ".join(words[start:end]) in known), None)
        runs += [" ".join(words[start:end])] if end else []
        start = end or start + 1
    return runs


def commonest(uses: Counter[str]) -> list[str]:
    """Ties are broken so that the order of the reviews plays no part."""
    return sorted(filter(None, uses), key=lambda phrase: (-uses[phrase], len(phrase), phrase))
