"""Leaving out conflicts, and dealing texts into splits and folds, so that no two share one."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from sentihop.core.errors import SentihopError
from sentihop.core.records import CONFLICT
from sentihop.corpus.options import SplitSettings
from sentihop.text.cleaning import text_key

FOLDED = ("train", "validation")  # the splits that are dealt into folds
NO_LABEL = ""  # the stratum of texts without aspects
NEUTRAL = "neutral"  # it may be too rare to reach every split, and is still no typing error


def split(
    examples: pd.DataFrame, sentences: pd.DataFrame, settings: SplitSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Move a share of the training texts to each of validation and test that no file gave.

    The draw is stratified by each text's rarest label, and reads no label of a given test set.
    """
    given = set(sentences["split"])
    shares = {"validation": settings.validation, "test": settings.test}
    shares = {name: share for name, share in shares.items() if name not in given}
    training = examples[examples["split"] == "train"]
    _check_labels(training, examples, list(shares))

    texts = sentences.loc[sentences["split"] == "train", "text"]
    strata = _strata(training, texts)
    random = np.random.default_rng(settings.seed)
    labels_of = defaultdict(set)
    for text, label in zip(training["text"], training["label"], strict=True):
        labels_of[text_key(text)].add(label)
    left = Counter(label for labels in labels_of.values() for label in labels)
    lots_of = Counter(map(text_key, strata.index))
    split_of: dict[str, str] = {}  # by key, so a text takes all that are the same along
    for label, stratum in strata.groupby(strata):
        drawn = list(stratum.index[random.permutation(len(stratum))])
        for name, share in shares.items():
            count = max(round(share * len(stratum)), int(label != NO_LABEL))
            while count and len(drawn) > 1:  # one always stays for training
                key = text_key(drawn.pop())
                # The last text that has a label stays for training too.
                if key not in split_of and all(left[other] > 1 for other in labels_of[key]):
                    left.subtract(labels_of[key])
                    split_of[key], count = name, max(0, count - lots_of[key])

    def assign(table: pd.DataFrame) -> pd.DataFrame:
        drawn = [split_of.get(text_key(text), "train") for text in table["text"]]
        return table.assign(split=table["split"].mask(table["split"] == "train", drawn))

    return assign(examples), assign(sentences)


def _strata(training: pd.DataFrame, texts: pd.Series) -> pd.Series:
    """The texts to draw from, each with its rarest label. They are sorted, to ignore file order.

    Telling them apart by `text_key` would give every dataset new splits, and so new scores.
    """

    def lots(texts: pd.Series) -> pd.Series:
        return texts.map(lambda text: " ".join(text.lower().split()))

    frequency = training["label"].map(training["label"].value_counts())
    rarest_first = training.assign(frequency=frequency).sort_values(["frequency", "label"])
    rarest = rarest_first.groupby(lots(rarest_first["text"]))["label"].first()
    return rarest.reindex(sorted(set(lots(texts))), fill_value=NO_LABEL)


def _check_labels(training: pd.DataFrame, examples: pd.DataFrame, held_out: list[str]) -> None:
    texts = training["text"].map(text_key).groupby(training["label"]).nunique()
    if len(texts) < 2:
        raise SentihopError(
            f"The training examples have the labels {list(texts.index)}, and a model needs at "
            "least two. Check the label column with `sentihop inspect`."
        )
    needed = len(held_out) + 1
    for label in sorted(set(examples["label"])):
        is_excused = label == NEUTRAL and label in texts and len(texts) > 2
        if texts.get(label, 0) < needed and not is_excused:
            raise SentihopError(
                f"The label {label!r} is on {texts.get(label, 0)} of the training file's texts, "
                f"and needs at least {needed}: one for each of {', '.join(['train', *held_out])}. "
                "Add examples of it, merge it with another label, or remove its rows."
            )


def deal_folds(examples: pd.DataFrame, count: int, seed: int) -> dict[str, list[int]]:
    """The fold of each training and validation example. The same text is always in one fold.

    Texts are dealt in turn, split by split and by their rarest label, so that each fold gets its
    share of both. The file's order is immaterial.
    """
    dealt = examples[examples["split"].isin(FOLDED)]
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
    train, validation = (dealt[dealt["split"] == split] for split in FOLDED)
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


def drop_conflict(examples: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """Tang et al., section 4.1. The other examples, and how many were dropped from each split."""
    is_conflict = examples["label"] == CONFLICT
    dropped = is_conflict.groupby(examples["split"], sort=False).sum()
    return examples[~is_conflict], {str(split): int(n) for split, n in dropped.items()}
