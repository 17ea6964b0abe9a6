"""Spreading runs over local cores, or over a Dask cluster.

Every run has one thread and its own seed, so where it runs changes no result. That is why the
place is chosen in the environment, and is no DVC parameter.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from sentihop.errors import SentihopError
from sentihop.models.registry import family_of
from sentihop.training.forking import ForkingBackend
from sentihop.training.run import Plan

Data = TypeVar("Data")
Result = TypeVar("Result")
CONNECT_SECONDS = 5


def run_all(
    work: Callable[[Data, Plan], Result], dataset: Data, plans: Sequence[Plan], title: str
) -> list[Result]:
    """`work(dataset, plan)` for each plan, in order."""
    family_of(plans[0].variant)  # imported once, before the workers fork
    with _backend(len(plans)):
        jobs = (delayed(_on_one_thread)(work, dataset, plan) for plan in plans)
        try:
            results = Parallel(return_as="generator", batch_size=1)(jobs)
            return list(tqdm(results, title, total=len(plans), unit="run", mininterval=1))
        except BrokenExecutor:
            raise SentihopError(
                f"{title}: a worker was killed, most likely for want of memory. "
                "Set SENTIHOP_WORKERS=1, and run again."
            ) from None


@contextmanager
def one_thread() -> Iterator[None]:
    """The limit reaches only the libraries that are loaded already."""
    with ExitStack() as limits:
        if torch := sys.modules.get("torch"):  # threadpoolctl cannot see the MKL inside torch
            limits.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(1)
        limits.enter_context(threadpool_limits(1))
        yield


def _on_one_thread(work: Callable[[Data, Plan], Result], dataset: Data, plan: Plan) -> Result:
    family_of(plan.variant)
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
