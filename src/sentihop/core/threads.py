"""One thread for each run: results then depend on no core count, and small steps are faster."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from threadpoolctl import threadpool_limits


@contextmanager
def one_thread() -> Iterator[None]:
    """The limit reaches only the libraries that are loaded already."""
    with ExitStack() as limits:
        if torch := sys.modules.get("torch"):  # threadpoolctl cannot see the MKL inside torch
            limits.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(1)
        limits.enter_context(threadpool_limits(1))
        yield
