"""A joblib backend whose workers are forks of this process.

joblib's default workers each import everything anew, which takes as long as a small stage's
training. Its forking backend hangs if a worker is killed, and cannot report progress.
"""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any

from joblib import ParallelBackendBase


class ForkingBackend(ParallelBackendBase):
    supports_retrieve_callback = True

    def configure(self, n_jobs: int = 1, parallel: object = None, **_: Any) -> int:
        self._others = set(multiprocessing.active_children())
        self._pool = ProcessPoolExecutor(n_jobs, multiprocessing.get_context("fork"))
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
