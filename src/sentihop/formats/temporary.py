"""Temporary files, and the error that names their folder when it is full."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile, gettempdir
from typing import TypeVar

from sentihop.core.errors import SentihopError

T = TypeVar("T")


@contextmanager
def blaming_tmpdir() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, sqlite3.OperationalError) as error:
        place = ""
        with suppress(OSError):  # no folder has room for even a trial
            place = f" in {gettempdir()}"
        raise SentihopError(
            f"A temporary file{place} cannot be written: {getattr(error, 'strerror', error)}. "
            "Set TMPDIR to a folder with more room."
        ) from None


@contextmanager
def replayable(items: Iterable[T]) -> Iterator[Callable[[], Iterator[T]]]:
    """Takes all the items, and gives them again at each call, in constant memory."""
    with blaming_tmpdir(), TemporaryFile() as file:
        number = 0
        for item in items:
            pickle.dump(item, file)  # the file has no name, and only this process reads it
            number += 1
        file.flush()

        def replay() -> Iterator[T]:
            file.seek(0)
            return (pickle.load(file) for _ in range(number))

        yield replay
