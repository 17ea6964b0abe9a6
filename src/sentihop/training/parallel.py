"""Spreading runs over local cores, or over a Dask cluster.

Every run has one thread and its own seed, so where it runs changes no result. That is why the
place is chosen in the environment, and is no DVC parameter.
"""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar

from joblib import Parallel, ParallelBackendBase, cpu_count, delayed, parallel_config

from sentihop.core.errors import SentihopError
from sentihop.core.progress import progress
from sentihop.core.threads import one_thread, settle_memory
from sentihop.training.run import Plan

Data = TypeVar("Data")
Result = TypeVar("Result")
CONNECT_SECONDS = 5


def run_all(
    work: Callable[[Data, Plan], Result], dataset: Data, plans: Sequence[Plan], title: str
) -> list[Result]:
    """`work(dataset, plan)` for each plan, in order."""
    _ = plans[0].family.code  # imported once, before the workers fork
    with _backend(len(plans)):
        jobs = (delayed(_on_one_thread)(work, dataset, plan) for plan in plans)
        try:
            results = Parallel(return_as="generator", batch_size=1)(jobs)
            return list(progress(results, title, "runs", total=len(plans)))
        except BrokenExecutor:
            raise SentihopError(
                f"{title}: a worker was killed, most likely for want of memory. "
                "Set SENTIHOP_WORKERS=1, and run again."
            ) from None


def _on_one_thread(work: Callable[[Data, Plan], Result], dataset: Data, plan: Plan) -> Result:
    _ = plan.family.code  # the limit reaches only what is imported
    with one_thread():
        return work(dataset, plan)


@contextmanager
def _backend(runs: int) -> Iterator[None]:
    if address := os.environ.get("SENTIHOP_SCHEDULER"):
        with _cluster(address), parallel_config("dask", n_jobs=-1):
            yield
    else:
        backend = ForkingBackend() if sys.platform == "linux" else "loky"  # forks are safe on Linux
        with parallel_config(backend, n_jobs=_workers(runs)):
            yield


def _workers(runs: int) -> int:
    # Five runs on two cores end sooner all at once than in three rounds, the last half idle.
    cores = cpu_count()
    given = os.environ.get("SENTIHOP_WORKERS") or str(runs if runs < 3 * cores else cores)
    if not given.isdecimal() or int(given) < 1:
        raise SentihopError(f"SENTIHOP_WORKERS is {given!r}. Set it to 1 or more, or unset it.")
    return max(1, min(runs, int(given)))


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise SentihopError(
            "SENTIHOP_SCHEDULER is set, but Dask is not installed. "
            "Run `pip install '.[dask]'` in sentihop's folder, or unset it."
        ) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError):
        raise SentihopError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, "
            "correct SENTIHOP_SCHEDULER, or unset it to train on this machine."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=2 * CONNECT_SECONDS)
        except TimeoutError:
            raise SentihopError(
                f"The Dask scheduler at {address} has no workers. "
                f"Start some with `dask worker {address} --nthreads 1`."
            ) from None
        # Threads of one process would share torch's random numbers, and so change the results.
        if max(client.nthreads().values()) > 1:
            raise SentihopError(
                f"A worker of {address} has several threads. Start each with "
                f"`dask worker {address} --nthreads 1 --nworkers CORES`."
            )
        yield


class ForkingBackend(ParallelBackendBase):
    """joblib's default workers each import everything anew, which takes as long as a small stage's
    training. Its forking backend hangs if a worker is killed, and cannot report progress."""

    supports_retrieve_callback = True

    def configure(self, n_jobs: int = 1, parallel: object = None, **_: Any) -> int:
        self._others = set(multiprocessing.active_children())
        self._pool = ProcessPoolExecutor(n_jobs, multiprocessing.get_context("fork"))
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
