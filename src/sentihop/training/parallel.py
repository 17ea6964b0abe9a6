"""Spreading runs over local cores, or over a Dask cluster.

Every run has one thread and its own seed, so where it runs changes no result. That is why the
place is chosen in the environment, and is no DVC parameter.
"""

import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from typing import Any, TypeVar

from joblib import Parallel, ParallelBackendBase, cpu_count, delayed, parallel_config

from sentihop.core.errors import SentihopError
from sentihop.core.orphans import end_with_parent
from sentihop.core.progress import progress
from sentihop.core.threads import one_thread, settle_memory
from sentihop.training.run import Plan

Data = TypeVar("Data")
Result = TypeVar("Result")
GPU_WORKERS = 2  # each opens a CUDA context, and a card runs one context at a time


def run_all(
    work: Callable[[Data, Plan], Result], dataset: Data, plans: Sequence[Plan], title: str
) -> list[Result]:
    """`work(dataset, plan)` for each plan, in order."""
    _ = plans[0].family.code  # imported once, before the workers fork
    if address := scheduler():
        from sentihop.training.cluster import run_on

        return run_on(address, partial(_on_one_thread, work), dataset, plans, title)
    with _backend(plans):
        jobs = (delayed(_on_one_thread)(work, dataset, plan) for plan in plans)
        try:
            results = Parallel(return_as="generator", batch_size=1)(jobs)
            return list(progress(results, title, "runs", total=len(plans)))
        except BrokenExecutor:
            raise SentihopError(
                f"{title}: a worker was killed, most likely for want of memory. "
                "Set SENTIHOP_WORKERS=1, and run again."
            ) from None


def scheduler() -> str | None:
    """The address of the cluster to train on, if there is one."""
    address = os.environ.get("SENTIHOP_SCHEDULER")
    if address and not find_spec("distributed"):
        raise SentihopError(
            "SENTIHOP_SCHEDULER is set, but Dask is not installed. "
            "Run `pip install '.[dask]'` in sentihop's folder, or unset it."
        )
    return address


def _on_one_thread(work: Callable[[Data, Plan], Result], dataset: Data, plan: Plan) -> Result:
    _ = plan.family.code  # the limit reaches only what is imported
    with one_thread():
        return work(dataset, plan)


def _backend(plans: Sequence[Plan]) -> parallel_config:
    runs, cores, on_gpu = len(plans), cpu_count(), _is_on_gpu(plans[0])
    if on_gpu:
        workers = _workers(runs, 1 if plans[0].family.is_large else GPU_WORKERS)
    else:
        # Five runs on two cores end sooner all at once than in three rounds, the last half idle.
        workers = _workers(runs, runs if runs < 3 * cores else cores)
    # Forks are safe only on Linux, and only until CUDA has started, as looking for a GPU makes it.
    if sys.platform == "linux" and not on_gpu:
        return parallel_config(ForkingBackend(), n_jobs=workers)
    tied = {"initializer": end_with_parent, "initargs": (os.getpid(),)}
    return parallel_config("loky", n_jobs=workers, max_nbytes=None, **tied)


def _is_on_gpu(plan: Plan) -> bool:
    if plan.device == "cpu" or not plan.family.uses_device:
        return False
    from sentihop.models.base.networks import resolve_device  # it imports torch

    return resolve_device(plan.device) != "cpu"


def _workers(runs: int, default: int) -> int:
    given = os.environ.get("SENTIHOP_WORKERS") or str(default)
    if not given.isdecimal() or int(given) < 1:
        raise SentihopError(f"SENTIHOP_WORKERS is {given!r}. Set it to 1 or more, or unset it.")
    return max(1, min(runs, int(given)))


class ForkingBackend(ParallelBackendBase):
    """joblib's default workers each import everything anew, which takes as long as a small stage's
    training. Its forking backend hangs if a worker is killed, and cannot report progress."""

    supports_retrieve_callback = True

    def configure(self, n_jobs: int = 1, parallel: object = None, **_: Any) -> int:
        self._others = set(multiprocessing.active_children())
        fork = multiprocessing.get_context("fork")
        self._pool = ProcessPoolExecutor(n_jobs, fork, end_with_parent, (os.getpid(),))
        settle_memory()
        return n_jobs

    def effective_n_jobs(self, n_jobs: int) -> int:
        return n_jobs

    def submit(self, func: Callable[[], Any], callback: Any = None) -> Future[Any]:
        future = self._pool.submit(func)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, out: Future[Any]) -> Any:
        return out.result()

    def abort_everything(self, ensure_ready: bool = True) -> None:
        for worker in set(multiprocessing.active_children()) - self._others:
            worker.terminate()

    def terminate(self) -> None:
        self._pool.shutdown()
