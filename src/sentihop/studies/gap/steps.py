"""The steps of the study. Each keeps the changes of those before it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

import pyarrow as pa
from pydantic import Field, PositiveInt

from sentihop.core.settings import Settings
from sentihop.models.memnet import Hops
from sentihop.studies.gap.treebank import as_treebank, without_unknown
from sentihop.training.dataset import Dataset
from sentihop.vectors.table import VectorTable
from sentihop.vectors.vocabulary import build_vocabulary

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
