"""Kinds of test example that are thought to be hard, each found by a rule.

The first five are the sources of error in section 4.6 of Tang et al. The word lists are
model-written, for English. They miss some cases, and match some that have no bearing on the aspect.
"""

import re
import tomllib
from pathlib import Path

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

_PHRASES = tomllib.loads(Path(__file__).with_name("slices.toml").read_text("utf-8"))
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
