"""One thread for each run: results then depend on no core count, and small steps are faster."""

import ctypes
import gc
import platform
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


def settle_memory() -> None:
    """Call this before a fork. It spares the workers most of their page faults."""
    gc.freeze()  # a collection would walk, and so copy, all that was imported
    if platform.libc_ver()[0] == "glibc":  # it would hand each step's arrays back to the system
        ctypes.CDLL(None).mallopt(-3, 2**25)  # M_MMAP_THRESHOLD
        ctypes.CDLL(None).mallopt(-1, 2**28)  # M_TRIM_THRESHOLD
