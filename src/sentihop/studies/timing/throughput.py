"""How many predictions a second a saved model makes on one thread, from raw text."""

from collections.abc import Sequence
from time import perf_counter

from sentihop.core.records import Example
from sentihop.core.threads import one_thread
from sentihop.predict.scorer import Scorer

SIZES = (16, 256, 768, 768)  # examples in each pass; the first only warms up
ENOUGH_SECONDS = 0.5


def per_second(scorer: Scorer, examples: Sequence[Example]) -> float:
    """The best pass counts, since a busy machine only slows one. Each reads examples of its own."""
    rates, first = [], 0
    scorer.tokenizer(examples[: sum(SIZES)])  # a long stream has met most of its words
    with one_thread():
        for size in SIZES:
            part = examples[first : first + size] or examples[:size]
            start = perf_counter()
            scorer.predict(part)
            seconds, first = perf_counter() - start, first + size
            rates.append(len(part) / seconds)
            if seconds > ENOUGH_SECONDS and len(rates) > 1:
                break
    return max(rates[1:])
