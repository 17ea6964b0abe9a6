"""A command's outputs. Files wait as drafts, and take their names once all are complete."""

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from operator import attrgetter
from pathlib import Path
from stat import S_ISREG
from tempfile import TemporaryDirectory
from typing import IO, Any, Self

from sentihop.core.errors import SentihopError
from sentihop.formats.writing.earlier_outputs import Kind, fingerprint, remember, remembered
from sentihop.formats.writing.replacing import STDOUT, Protected, status_of, why_kept
from sentihop.formats.writing.writers import DoesNotFit

_NOTHING = Protected()


class Outputs:
    """If the block fails, every file stays as it was.

        with Outputs(Protected([source])) as outputs:
            page = outputs.add(path, Kind.FINDINGS)  # before the work, so that a slip costs no time
            with page.writing() as file:
                file.write(...)

    An output that does not fit its format, or whose name was taken meanwhile, costs no other.
    That is an error at the end, or else is added to `faults`, if that list is given.
    """

    def __init__(self, protected: Protected = _NOTHING, faults: list[str] | None = None) -> None:
        self._protected, self._faults = protected, faults
        self._added: dict[Path, Output] = {}
        self._stack = ExitStack()

    def add(self, path: Path, kind: Kind | None = None) -> "Output":
        """Open one more output. It is an error if `replacing.why_kept` protects the path."""
        output = Output(path, kind, self._protected)
        if self._added.setdefault(output.place, output) is not output:
            raise SentihopError(f"Two outputs cannot both go to {output.name}. Name one for each.")
        output.open(self._stack)
        return output

    def in_order(self) -> list["Output"]:
        """Streams come last, so that they get nothing if a file fails."""
        return sorted(self._added.values(), key=attrgetter("is_stream"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        with self._stack:
            files = [output for output in self._added.values() if not output.is_stream]
            # A pipe that was closed, as `head` does, is no reason to drop the files.
            causes = (error, error and error.__cause__)
            has_reader_left = any(isinstance(cause, BrokenPipeError) for cause in causes)
            if error and not (has_reader_left and all(file.is_done for file in files)):
                return
            for output in files:
                output.publish()
        faults = [output.fault for output in self._added.values() if output.fault]
        if self._faults is not None:
            self._faults += faults
        elif faults:
            raise SentihopError(" ".join(faults))


class Output:
    """A file, or else a stream, which cannot be taken back: standard output, a pipe or a device."""

    def __init__(self, path: Path, kind: Kind | None, protected: Protected) -> None:
        self.path, self.kind, self._protected = path, kind, protected
        self.name = "standard output" if path == STDOUT else str(path)
        found = status_of(path)
        self.is_stream = path == STDOUT or (found is not None and not S_ISREG(found.st_mode))
        self.place = path if self.is_stream else Path(os.path.realpath(path))
        self.fault: str | None = None
        self._written: str | None = None  # the draft's fingerprint, once it is complete

    def open(self, stack: ExitStack) -> None:
        with _blaming(self.name):
            self._before = _version(self.path)
            if reason := why_kept(self.path, self.kind, self._protected):
                raise SentihopError(f"{self.name} {reason}. Name another file for the output.")
            if self.path == STDOUT:
                self._file: IO[bytes] = sys.stdout.buffer
                return
            self._draft = self.place
            if not self.is_stream:
                if self._before:
                    self.place.open("r+b").close()  # Excel locks a workbook that it has open
                folder = TemporaryDirectory(prefix=".draft-", dir=self.place.parent)
                self._draft = Path(stack.enter_context(folder), self.place.name)
            self._file = io.BufferedWriter(_NamedFile(self._draft, self.name))
            stack.callback(_abandon, self._file)

    @contextmanager
    def writing(self) -> Iterator[IO[bytes]]:
        try:
            yield self._file
        except DoesNotFit as error:
            self.fault = (
                f"{self.name} is {'incomplete' if self.is_stream else 'not written'}: {error}"
            )
            return
        self._file.flush()
        if not self.is_stream:
            with _blaming(self.name):
                os.fsync(self._file.fileno())  # a network drive may say only now that it is full
                self._file.close()
                self._written = fingerprint(self._draft, self.kind) if self.kind else ""

    @property
    def is_done(self) -> bool:
        return self._written is not None or self.fault is not None

    def publish(self) -> None:
        if self._written is None:
            return
        try:
            if not (reason := self._why_kept_now()):
                self._rename(self.place)
                return
        except OSError as error:
            reason = f"cannot be replaced ({error.strerror})"
        names = (self.place.with_stem(f"{self.place.stem}-{number}") for number in count(2))
        spare = next(name for name in names if not os.path.lexists(name))
        with _blaming(self.name):
            self._rename(spare)
        self.fault = f"{self.name} {reason}, so it is kept. This run's output is in {spare}."

    def _why_kept_now(self) -> str | None:
        now = _version(self.path)
        if now in (None, self._before):
            return None
        reason = why_kept(self.path, self.kind, self._protected)
        is_known = self.place.is_file() and remembered(self.place)  # another run has written it
        return None if is_known and not reason else "appeared or changed during the run"

    def _rename(self, place: Path) -> None:
        if place.is_file():
            shutil.copymode(place, self._draft)
        self._draft.replace(place)
        if self._written:
            remember(place, self._written)


class _NamedFile(io.FileIO):
    """A failed write names its own output, however many are open."""

    def __init__(self, path: Path, shown: str) -> None:
        super().__init__(path, "w")
        self._shown = shown

    def write(self, data: Any, /) -> int:
        with _blaming(self._shown):
            return super().write(data)


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has had enough, as `head` does, and typer ends quietly
    except OSError as error:
        raise SentihopError(
            f"{name} cannot be written: {error.strerror}. Name another file."
        ) from None


def _abandon(file: IO[bytes]) -> None:
    with suppress(OSError, SentihopError):  # what is still buffered would hide the first error
        file.close()


def _version(path: Path) -> tuple[int, ...] | None:
    found = status_of(path)
    return found and (found.st_ino, found.st_size, found.st_mtime_ns, found.st_mode)
