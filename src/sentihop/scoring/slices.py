"""Kinds of test example that are thought to be hard, each found by a rule.

The first five are the sources of error in section 4.6 of Tang et al. The word lists are
model-written, for English. They miss some cases, and match some that have no bearing on the aspect.
"""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

LONG_ASPECT = 3  # words

TITLES = {
    "idiom": "Idiom",
    "long_aspect": "Long aspect",
    "negation": "Negation",
    "comparison": "Comparison",
    "condition": "Condition",
    "disagreeing": "Aspects disagree",
}
PAPERS_SLICES = ("idiom", "long_aspect", "negation", "comparison", "condition")
UNION = "any_of_the_papers"  # the examples in at least one of them

# Regular expressions over the lower-cased words, joined by spaces and without hyphens.
_PHRASES = {
    "idiom": """
        to die for, out of this world, hits? the spot, hit (or|and) miss, top notch, hands down,
        second to none, melts? in (your|my|the) mouth, rip(ped)? off, (an )?arm and a leg,
        bang for (the|your|my) buck, worth every (penny|cent), a steal, a breeze, a snap,
        like a (charm|dream|champ|glove), piece of (cake|junk|crap), (blew|blown|blows) (me )?away,
        go wrong, write home, (much|lot|something) to be desired, over the top, up to par,
        run of the mill, spot on, on point, thumbs (up|down), hole in the wall, hidden gem,
        a (must|joke|plus|pain|nightmare), to boot, the bomb, (down|through) the (drain|roof),
        falls? (short|flat|apart), fell (short|flat|apart), let (me |us )?down, head and shoulders,
        does the (job|trick), gets the job done, no brainer, bells and whistles, break the bank,
        (ca n't|can not|ca nt) (be )?beat, out of the park, so so, second thoughts?, off the charts
    """,
    "negation": """
        not, n't, n’t, nt, no, never, none, nothing, nobody, neither, nor, without, cannot,
        hardly, barely
    """,
    "comparison": """
        than, better, worse, compared?, comparison, unlike, versus, vs, as \\S+ as, superior,
        inferior
    """,
    "condition": """
        if, unless, provided that, as long as, otherwise, wish, (would|could|should) have
    """,
}
_PATTERNS = {
    name: re.compile(" (?:{}) ".format(re.sub(r",\s+", "|", phrases.strip())))
    for name, phrases in _PHRASES.items()
}


def find_slices(examples: pd.DataFrame, language: str) -> dict[str, NDArray[np.bool_]]:
    """Mark the members of each slice among rows of a tokens table. Empty slices are left out."""
    found = {
        "long_aspect": examples["aspect_end"] - examples["aspect_start"] >= LONG_ASPECT,
        "disagreeing": examples["start"].notna()
        & (examples.groupby("text")["label"].transform("nunique") > 1),
    }
    if language == "en":
        texts = [f" {' '.join(w for w in words if w != '-')} " for words in examples["words"]]
        for name, pattern in _PATTERNS.items():
            found[name] = [pattern.search(text) is not None for text in texts]
    masks = {name: np.asarray(found[name], dtype=bool) for name in TITLES if name in found}
    return {name: mask for name, mask in masks.items() if mask.any()}
