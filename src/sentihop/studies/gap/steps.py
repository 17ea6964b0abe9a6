"""The steps of the study. Each keeps the changes of those before it."""

from collections.abc import Callable, Container, Iterator
from typing import Annotated, Any, Literal, NamedTuple

import pyarrow as pa
from pydantic import Field, PositiveInt

from sentihop.core.records import TOKENS
from sentihop.core.settings import Settings
from sentihop.models.memnet import Hops
from sentihop.training.dataset import Dataset
from sentihop.vectors.table import VectorTable, build_vocabulary

BRACKETS = {"(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-", "{": "-lcb-", "}": "-rcb-"}
# Section 3.6, as it is written.
PAPERS_OPTIMISER = {"batch_size": 1, "learning_rate": 0.01, "clip": None, "average": False}


class GapSettings(Settings):
    variants: Annotated[list[Literal["memnet"]], Field(max_length=1)]  # the switch
    hops: Hops
    seeds: Annotated[int, Field(ge=2)]
    epochs: PositiveInt
    hop_counts: list[Hops]
    vectors: str | None


class Step(NamedTuple):
    name: str
    dataset: Dataset
    changes: dict[str, Any]  # to MemNet's settings


def honest_steps(
    tokens: pa.Table, ours: VectorTable, papers: VectorTable | None, epochs: int
) -> Iterator[Step]:
    """Those that do not look at the test set. The first is our protocol as it stands."""

    def dataset(tokens: pa.Table, table: VectorTable) -> Dataset:
        return Dataset.from_tables(tokens, build_vocabulary(tokens, table))

    def whole(tokens: pa.Table, table: VectorTable) -> Dataset:
        data = dataset(tokens, table)
        return Dataset(data.labels, {"train": data.training_file(), "test": data.splits["test"]})

    def known(tokens: pa.Table, table: VectorTable) -> pa.Table:
        vocabulary = build_vocabulary(tokens, table)
        found = vocabulary.filter(vocabulary["has_vector"])
        return without_unknown(tokens, set(found["word"].to_pylist()))

    fixed, treebank = {"epochs": epochs, "patience": None}, as_treebank(tokens)
    yield Step("ours", dataset(tokens, ours), {})
    yield Step("last_epoch", dataset(tokens, ours), fixed)
    yield Step("all_training_data", whole(tokens, ours), fixed)
    yield Step("tokenizing", whole(treebank, ours), fixed)
    yield Step("unknown_words", last := whole(known(treebank, ours), ours), fixed)
    if papers:
        yield Step("glove_42b", last := whole(known(treebank, papers), papers), fixed)
    yield Step("optimiser", last, fixed | PAPERS_OPTIMISER)


def as_treebank(tokens: pa.Table) -> pa.Table:
    """A guess at how the paper cut its texts. The `$T$` files that go with this task are cut as the
    Penn Treebank is, which differs from spaCy's way mostly in hyphens, slashes and brackets."""

    def recut(words: list[str], text: str) -> list[str]:
        new: list[str] = []
        for word in words:
            is_link = len(new) > 1 and new[-1] in ("-", "/") and (new[-2][-1] + word[0]).isalnum()
            if is_link and "".join([*new[-2:], word]) in text.lower():
                new[-2:] = ["".join([*new[-2:], word])]
            else:
                new.append(word)
        return [BRACKETS.get(word, word) for word in new]

    return _rewritten(tokens, recut)


def without_unknown(tokens: pa.Table, known: Container[str]) -> pa.Table:
    return _rewritten(tokens, lambda words, text: [word for word in words if word in known])


def _rewritten(tokens: pa.Table, change: Callable[[list[str], str], list[str]]) -> pa.Table:
    """The words before, in and after each aspect change apart. An aspect never loses them all."""
    rows = tokens.to_pylist()
    for row in rows:
        words, start, end = row["words"], row["aspect_start"], row["aspect_end"]
        before, aspect, after = (
            change(part, row["text"]) for part in (words[:start], words[start:end], words[end:])
        )
        aspect = aspect or words[start:end]
        row["words"] = before + aspect + after
        row["aspect_start"], row["aspect_end"] = len(before), len(before) + len(aspect)
    return pa.Table.from_pylist(rows, TOKENS)
