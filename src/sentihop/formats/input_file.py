"""A file, a pipe or standard input, read once from start to end as bytes or as lines."""

import codecs
import io
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from sentihop.core.errors import SentihopError
from sentihop.formats import limits
from sentihop.formats.options import spelled

STDIN = Path("-")
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BLOCK = 1 << 16

# Two bytes that may continue a character: of UTF-8, or the second half of a UTF-16 surrogate pair.
_MID_CHARACTER = re.compile(rb"[\x80-\xbf\xdc-\xdf]|.[\xdc-\xdf]", re.DOTALL)


def name_of(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


class InputFile:
    """An input whose first bytes, `head`, can be looked at without seeking. `stack` closes it."""

    def __init__(self, path: Path, encoding: str | None, stack: ExitStack) -> None:
        self.name = name_of(path)
        self.suffix = path.suffix.lower()
        self.encoding = encoding
        self.stack = stack
        try:
            self._file = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            self.head = self._file.read(BLOCK)
        except OSError as error:
            raise self.error(f"{error.strerror}. Give the path of a readable file.") from None

    def error(self, message: str, line: int | None = None) -> SentihopError:
        place = self.name if line is None else f"{self.name}, line {line}"
        return SentihopError(f"{place}: {message}")

    def blocks(self) -> Iterator[bytes]:
        return chain([self.head], iter(partial(self._file.read, BLOCK), b""))

    def seekable(self) -> IO[bytes]:
        """The input for formats whose index is at the end. A pipe goes through a temporary file."""
        file: IO[bytes] = self._file
        if not file.seekable():
            file = self.stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            file.writelines(self.blocks())
        file.seek(0)
        return file

    def lines(self) -> Iterator[str]:
        """The lines, each but the last ending in LF. Only LF, CRLF and CR end a line."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        line, rest = 1, ""
        try:
            for text in self._decoded():
                text = rest + newlines.decode(text)
                if "\0" in text:
                    raise self.error(
                        "holds a NUL character, so it is not text, or is UTF-16 without a "
                        "byte-order mark. Save it as UTF-8.",
                        line + text.count("\n", 0, text.index("\0")),
                    )
                *whole, rest = text.split("\n")
                if len(whole[0] if whole else rest) > limits.LINE_CHARACTERS:
                    raise self.error(
                        f"is longer than the limit of {limits.LINE_CHARACTERS:,} characters. "
                        "Put one record on each line.",
                        line,
                    )
                yield from (content + "\n" for content in whole)
                line += len(whole)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(error.encoding, "replace")
            raise self.error(
                f"byte {error.object[error.start]:#04x} is not {self.encoding}. Save the whole "
                f"file as UTF-8, or name its encoding with {spelled('encoding')}.",
                line + before.count("\n"),
            ) from None
        if rest := rest + newlines.decode("", final=True):
            yield rest

    def _decoded(self) -> Iterator[str]:
        # ASCII says nothing about the encoding, so the choice waits for the first other byte.
        blocks = self.blocks()
        for block in blocks:
            if self.encoding is None and block.isascii():
                yield block.decode("ascii")
                continue
            block += next(blocks, b"")
            self.encoding = self.encoding or self._encoding_of(block)
            texts = codecs.iterdecode(chain([block], blocks), self.encoding)
            yield next(texts, "").removeprefix("\ufeff")
            yield from texts

    def _encoding_of(self, sample: bytes) -> str:
        if len(sample) == 2 * BLOCK:  # more may follow, so end the sample between two characters
            ends = range(len(sample) - 2, BLOCK, -2)
            sample = sample[: next((i for i in ends if not _MID_CHARACTER.match(sample, i)), None)]
        match = from_bytes(sample, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
        if match is None:
            raise self.error(
                "does not look like text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, or "
                f"name its encoding, such as cp1252 or cp1251, with {spelled('encoding')}."
            )
        return match.encoding
