"""The light extractor over its seeds."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from sentihop.errors import SentihopError
from sentihop.extraction.annotations import Annotated, found_row, sentences_of
from sentihop.models.base.model import Model
from sentihop.models.registry import family_of
from sentihop.text.vectors import VectorTable
from sentihop.training.parallel import run_all
from sentihop.training.run import DIVERGED_LOSS, Plan

Splits = dict[str, list[Annotated]]


class Extraction(NamedTuple):
    seed: int
    model: Model
    row: dict[str, Any]  # of records.FOUND
    merit: float  # the exact-span F1 on validation


def train_extractors(
    splits: Splits, table: VectorTable, plans: Sequence[Plan], title: str
) -> list[Extraction]:
    sentences = (sentence for texts in splits.values() for sentence in sentences_of(texts))
    words = list({word: None for sentence in sentences for word in sentence.words})
    # A worker gets only the vectors that it needs, and not the table.
    vector_of = dict(zip(words, table.lookup(words)[0], strict=True))
    return run_all(_run, (splits, vector_of), plans, title)


def _run(data: tuple[Splits, dict[str, np.ndarray]], plan: Plan) -> Extraction:
    (splits, vector_of), family = data, family_of(plan.variant)

    def lookup(words: list[str]) -> np.ndarray:
        return np.stack([vector_of[word] for word in words])

    sentences = sentences_of(splits["train"])
    loss, model = family.fit(plan.settings, sentences, lookup, plan.seed, plan.device)
    if not loss < DIVERGED_LOSS:
        raise SentihopError(
            f"The extractor diverged with seed {plan.seed}. Lower its learning_rate."
        )
    row = found_row(partial(family.tag, model, lookup=lookup), splits, plan.seed)
    pairs = list(zip(splits["validation"], row["validation"], strict=True))
    right = sum(len({*text.aspects} & {*found}) for text, found in pairs)
    both = sum(len(text.aspects) + len(found) for text, found in pairs)
    return Extraction(plan.seed, model, row, 2 * right / both)
