"""Where predictions go: standard output, a pipe, or a file that is replaced only when complete."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from sentihop.core.drafts import draft_of
from sentihop.core.errors import SentihopError
from sentihop.formats.input_file import STDIN, name_of

STDOUT = Path("-")


@contextmanager
def open_output(path: Path) -> Iterator[IO[bytes]]:
    """If the block fails, a file that was at `path` stays as it was."""
    try:
        if path == STDOUT:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as file:
                yield file
        else:
            with draft_of(path.resolve(), make_parents=False) as draft, draft.open("wb") as file:
                yield file
    except BrokenPipeError:
        raise  # the reader has had enough, as `head` does, and typer ends quietly
    except OSError as error:
        name = "standard output" if path == STDOUT else path
        raise SentihopError(
            f"{name} cannot be written: {error.strerror}. Name another file."
        ) from None


def refuse_overwriting(source: Path, target: Path, option: str = "--output") -> None:
    """Links, and the shell's `<` and `>>`, are seen through."""
    try:
        read = os.fstat(sys.stdin.fileno()) if source == STDIN else source.stat()
        written = os.fstat(sys.stdout.fileno()) if target == STDOUT else target.stat()
    except OSError:  # one of them is no file yet
        return
    if stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
        raise SentihopError(
            f"{name_of(source)} is both the input and the output, and an input is never changed. "
            f"Name another file with {option}."
        )
