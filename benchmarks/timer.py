"""Timing two ways of doing the same work: in turns, each in a process of its own, on one thread."""

import multiprocessing
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from sentihop.core.threads import one_thread

Work = Callable[[], object]
BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024  # of ru_maxrss

_work: Work  # of this worker process


class Benchmark(NamedTuple):
    baseline: Work
    ours: Work
    rounds: int


def run_benchmark(benchmark: Benchmark) -> dict[str, Any]:
    """The ratio is the baseline's time over ours, in the median round."""
    with _worker(benchmark.baseline) as baseline, _worker(benchmark.ours) as ours:
        _, *rounds = (  # the first only warms up
            (baseline.submit(_seconds).result(), ours.submit(_seconds).result())
            for _ in range(benchmark.rounds + 1)
        )
        peaks = baseline.submit(peak_mb).result(), ours.submit(peak_mb).result()
    ratios = [slow / fast for slow, fast in rounds]
    return {
        "ratio": round(median(ratios), 2),
        "low": round(min(ratios), 2),
        "high": round(max(ratios), 2),
        "rounds": len(rounds),
        "baseline_seconds": round(median(slow for slow, _ in rounds), 4),
        "seconds": round(median(fast for _, fast in rounds), 4),
        "baseline_peak_mb": peaks[0],
        "peak_mb": peaks[1],
    }


def _worker(work: Work) -> ProcessPoolExecutor:
    """A fork inherits the work with its data, so neither is pickled."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _take, (work,))


def _take(work: Work) -> None:
    global _work
    _work = work


def _seconds() -> float:
    with one_thread():
        start = perf_counter()
        _work()
        return perf_counter() - start


def peak_mb() -> int:
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * BYTES_A_UNIT / 1e6)
