"""Which aspects are the same topic: those that differ in case, spacing or an English plural."""

import re
from collections.abc import Collection
from unicodedata import normalize

from sentihop.normalising import normalise

# A plural's ending and its singular's, the likeliest first.
ENDINGS = [("s", ""), ("ies", "y"), ("es", ""), ("ves", "fe"), ("ves", "f")]
ENDINGS += [("men", "man"), ("mice", "mouse"), ("people", "person"), ("children", "child")]
SHORTEST = 2  # letters of a singular, so that "OS" is no plural


def spelling(aspect: str) -> str:
    folded = normalize("NFKC", normalise(aspect)).casefold()
    return re.sub(r"[-\s\u2010-\u2013]", "", folded) or folded


def topic_of(spelled: str, known: Collection[str]) -> str:
    """Its singular if the reviews have that too. So no dictionary is needed, and "fries" stays."""
    if spelled.endswith("ss"):
        return spelled
    singulars = (spelled.removesuffix(a) + b for a, b in ENDINGS if spelled.endswith(a))
    return next((one for one in singulars if one in known and len(one) >= SHORTEST), spelled)
