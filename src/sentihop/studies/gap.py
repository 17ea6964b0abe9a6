"""The gap study: from our protocol to the one that Tang et al. most likely used, step by step.

Each step keeps the changes of those before it. The last steps pick by the test set, so nothing here
is saved as a model, and only the report's account of the gap reads these runs.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa
from pydantic import Field, PositiveInt

from sentihop.core.errors import SentihopError
from sentihop.core.progress import say
from sentihop.core.records import TOKENS, RunRecord
from sentihop.core.settings import Settings
from sentihop.models.base.model import TrainingData
from sentihop.models.memnet import Hops
from sentihop.training.dataset import Dataset
from sentihop.training.parallel import run_all
from sentihop.training.run import DIVERGED_LOSS, Plan
from sentihop.training.seeds import picked_answers
from sentihop.vectors.table import VectorTable, build_vocabulary

BRACKETS = {"(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-", "{": "-lcb-", "}": "-rcb-"}
# Section 3.6, as it is written.
PAPERS_OPTIMISER = {"batch_size": 1, "learning_rate": 0.01, "clip": None, "average": False}
Answers = np.ndarray  # [epoch, test example]: the predicted label's index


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


def study(
    steps: Sequence[Step], plans_of: Callable[..., list[Plan]], settings: GapSettings, title: str
) -> list[RunRecord]:
    """`plans_of(**changes)` gives a plan for each seed."""

    def train(step: Step, hops: int) -> list[Answers]:
        work = picked_answers if step is steps[0] else answers_by_epoch
        plans = plans_of(hops=hops, **step.changes)
        runs = run_all(work, step.dataset, plans, f"{title}, {step.name}, {hops} hops")
        return [np.atleast_2d(run) for run in runs]

    def record(name: str, hops: int, seed: int, answers: np.ndarray) -> RunRecord:
        run = {"variant": name, "hops": hops, "seed": seed, "test_predictions": answers.tolist()}
        return run | {"labels": last.dataset.labels, "extra_data": [], "epoch": None}

    hops, last, records = settings.hops, steps[-1], []
    for step in steps:
        runs = train(step, hops)
        for seed, run in enumerate(runs):
            epoch = None if step is steps[0] else len(run)  # an earlier one if it diverged
            records.append(record(step.name, hops, seed, run[-1]) | {"epoch": epoch})
    by_hops = {hops: runs} | {n: train(last, n) for n in settings.hop_counts if n != hops}
    picked = picked_on_test(by_hops, hops, last.dataset.splits["test"].targets)
    return records + [record(*row) for row in picked]


def picked_on_test(
    by_hops: dict[int, list[Answers]], hops: int, targets: np.ndarray
) -> Iterator[tuple[str, int, int, np.ndarray]]:
    """The step, hops, seed and answers of the best epochs, then seed, and then hop count."""

    def right(answers: np.ndarray) -> int:
        return int((answers == targets).sum())

    epochs = {count: [max(run, key=right) for run in runs] for count, runs in by_hops.items()}
    seeds = {count: int(np.argmax(list(map(right, runs)))) for count, runs in epochs.items()}
    best = max(epochs, key=lambda count: right(epochs[count][seeds[count]]))
    for seed, answers in enumerate(epochs[hops]):
        yield "epoch_on_test", hops, seed, answers
    for name, count in (("seed_on_test", hops), ("hops_on_test", best)):
        yield name, count, seeds[count], epochs[count][seeds[count]]


@np.errstate(over="ignore", invalid="ignore")
def answers_by_epoch(dataset: Dataset, plan: Plan) -> Answers:
    """Without clipping a run can diverge. It then ends at the epoch before."""
    data = TrainingData(*dataset.splits["train"], len(dataset.labels), plan.seed, plan.device)
    answers: list[np.ndarray] = []
    for loss, model in plan.family.code.fit(plan.settings, data):
        if not loss < DIVERGED_LOSS:
            say(f"{plan.variant}, seed {plan.seed}: diverged in epoch {len(answers) + 1}")
            break
        answers.append(plan.family.code.predict(model, dataset.splits["test"].inputs).logits)
    if not answers:
        raise SentihopError(f"{plan.variant} diverged in the first epoch of seed {plan.seed}.")
    return np.argmax(answers, axis=2)
