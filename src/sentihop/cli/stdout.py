"""Standard output that takes every byte, or else ends the command with an error."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sentihop.core.errors import SentihopError


class _Checked(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # What is still buffered would fail again when Python exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if isinstance(error, BrokenPipeError):  # the reader has had enough, as `head` does
                raise SystemExit(1) from error
            raise SentihopError(
                f"standard output cannot be written: {error.strerror}. It is incomplete: make "
                "room, or send it elsewhere, and run again."
            ) from None


@contextmanager
def checked_stdout() -> Iterator[None]:
    """Under PYTHONUNBUFFERED, Python drops the rest of a short write. A buffer tries it again."""
    given = sys.stdout
    if not isinstance(given, io.TextIOWrapper):
        yield
        return
    given.reconfigure(errors="backslashreplace")  # its encoding may lack a character of a review
    if given is sys.__stdout__ and not given.isatty():
        sys.stdout = io.TextIOWrapper(
            io.BufferedWriter(_Checked(given.fileno(), "w", closefd=False)),
            given.encoding,
            given.errors,
            line_buffering=given.write_through,
        )
    try:
        yield
    finally:
        sys.stdout.flush()
