"""The shipped `general` beside the same model in plain transformers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from statistics import median
from time import perf_counter

import numpy as np

import sentihop
from benchmarks.results import record
from benchmarks.timer import Benchmark, run_benchmark
from sentihop.corpus.locations import published_files
from sentihop.reviews.model.base_model import base_folder
from sentihop.reviews.model.bundles import open_bundle
from sentihop.reviews.model.fast_reader import FastReader
from sentihop.reviews.model.network import PlainReader
from sentihop.reviews.model.reader import Answer, Reader
from sentihop.reviews.model.windows import Window
from sentihop.reviews.training.corpora import CORPORA, opinion_rows
from stages import ROOT

REVIEWS, BATCH = 160, 16


class InFileOrder(PlainReader):
    """As a first script would run it: in 32 bits, in padded batches of a fixed size."""

    def read(
        self, windows: Sequence[Window], answer: Callable[[int, np.ndarray], Answer]
    ) -> Iterator[Answer]:
        for first in range(0, len(windows), BATCH):
            batch = windows[first : first + BATCH]
            for at, states in enumerate(self.network.states_of(batch), first):
                yield answer(at, states)


@cache  # in the worker that times it
def reader(is_ours: bool) -> Reader:
    model = open_bundle("general").model
    base = base_folder(model.settings.pretrained)
    if not is_ours:
        return InFileOrder(model, base)
    ours = FastReader(model, base)
    ours.threads = 1
    return ours


def find(is_ours: bool, texts: list[str]) -> object:
    return reader(is_ours).find(texts)


def texts_of(corpus: str, split: str) -> list[str]:
    files = published_files({name: name for name in CORPORA[corpus].files[split]}, ROOT)
    return list({row["text"]: None for path in files.values() for row in opinion_rows(path, split)})


def as_users_call_it(texts: list[str]) -> dict[str, float]:
    model, seconds = sentihop.load("general"), []
    for text in texts:
        start = perf_counter()
        model.analyze(text)
        seconds.append(perf_counter() - start)
    start = perf_counter()
    model.analyze_many(texts)
    rate = len(texts) / (perf_counter() - start)
    return {"one_review_ms": round(1e3 * median(seconds), 1), "reviews_a_second": round(rate, 1)}


def main() -> None:
    texts = texts_of("grocery", "validation")[:REVIEWS]
    result = run_benchmark(Benchmark(partial(find, False, texts), partial(find, True, texts), 3))
    result |= as_users_call_it(texts)
    record({"general_predict": result}, "python -m benchmarks.general")


if __name__ == "__main__":
    main()
