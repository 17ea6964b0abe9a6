"""Dealing the training file's texts into folds, for cross-validation."""

import numpy as np
import pandas as pd

from sentihop.core.errors import SentihopError
from sentihop.text.same_text import text_key

SPLITS = ("train", "validation")


def deal_folds(examples: pd.DataFrame, count: int, seed: int) -> dict[str, list[int]]:
    """The fold of each training and validation example. The same text is always in one fold.

    Texts are dealt in turn, split by split and by their rarest label, so that each fold gets its
    share of both. The file's order is immaterial.
    """
    dealt = examples[examples["split"].isin(SPLITS)]
    dealt = dealt.assign(
        key=dealt["text"].map(text_key), rarity=dealt.groupby("label")["label"].transform("size")
    )
    keys = sorted(set(dealt["key"]))
    if len(keys) < count:
        raise SentihopError(f"folds is {count}, but there are only {len(keys)} texts. Lower it.")
    luck = dict(zip(keys, np.random.default_rng(seed).permutation(len(keys)), strict=True))
    order = dealt.assign(luck=dealt["key"].map(luck)).sort_values(
        ["split", "rarity", "label", "luck"]
    )
    fold_of = {key: turn % count for turn, key in enumerate(order["key"].unique())}
    dealt = dealt.assign(fold=dealt["key"].map(fold_of))
    train, validation = (dealt[dealt["split"] == split] for split in SPLITS)
    needed = {
        f"training texts with the label {label!r}": part for label, part in train.groupby("label")
    }
    for what, part in (needed | {"validation texts": validation}).items():
        if part["fold"].nunique() < 2:
            raise SentihopError(
                f"All {what} are in one fold, whose model would have none. "
                "Add examples, or leave folds empty."
            )
    return {"train": train["fold"].tolist(), "validation": validation["fold"].tolist()}
