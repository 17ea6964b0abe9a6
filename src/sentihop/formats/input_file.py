"""A file, a pipe or standard input, read once from start to end as bytes or as lines."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import spelled
from sentihop.formats import limits
from sentihop.formats.temporary import blaming_tmpdir

STDIN = Path("-")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1254", "cp1257"]
BLOCK = 1 << 16
_FAINT = 0.06  # chardet's confidence in a word or two, which cannot tell the code pages apart
_LEAD = 1.25  # another code page must lead Windows-1252 by this factor, or "£3" may become "Ł3"

_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
# What UTF-8, or another script, turns into when it is read as Windows-1252.
_GARBLED = re.compile("Ã[¡-¿]|Â[£-¿]|[ÄÅ][\u201a\u203a™¡¯¼¾±]|â€|[À-ÿ]{6}|[^\0-\x7f\xa0…•·–—]{7}")


def name_of(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


class InputFile:
    """An input whose first bytes, `head`, can be looked at without seeking. `stack` closes it."""

    def __init__(self, path: Path, encoding: str | None, stack: ExitStack) -> None:
        self.name = name_of(path)
        self.suffix = Path(re.sub(r"\.(gz|bz2|xz)$", "", path.name.lower())).suffix
        self.encoding = encoding
        self.stack = stack
        try:
            raw: Any = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            file = io.BufferedReader(raw)
            stack.callback(file.detach)  # standard input stays open
            start = file.peek()
        except OSError as error:
            raise self.error(f"{error.strerror}. Give the path of a readable file.") from None
        unpackers = [unpack for magic, unpack in _UNPACKERS.items() if re.match(magic, start)]
        self._is_packed = bool(unpackers)
        self._file: IO[bytes] = stack.enter_context(unpackers[0](file)) if unpackers else file
        self.head = self._block()

    def error(self, message: str, line: int | None = None, unit: str = "line") -> SentihopError:
        place = self.name if line is None else f"{self.name}, {unit} {line}"
        return SentihopError(f"{place}: {message}")

    @contextmanager
    def parsing(self, kind: str, remedy: str) -> Iterator[None]:
        """Blame the file for any error in the block: damage makes a library raise all kinds."""
        try:
            yield
        except SentihopError:
            raise
        except Exception as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise self.error(f"is not a whole {kind} ({cause}). {remedy}") from None

    def blocks(self) -> Iterator[bytes]:
        yield self.head
        yield from iter(self._block, b"")

    def seekable(self) -> IO[bytes]:
        """The input for formats whose index is at the end. A pipe goes through a temporary file."""
        file = self._file
        if self._is_packed or not file.seekable():
            with blaming_tmpdir():
                file = self.stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
                file.writelines(self.blocks())
                file.flush()
        file.seek(0)
        return file

    def lines(self, longest: int | None = None) -> Iterator[str]:
        """The lines, each but the last ending in LF. Only LF, CRLF and CR end a line."""
        longest = longest or limits.LINE_CHARACTERS
        line, size, parts = 1, 0, []  # the parts of the line that has not ended yet
        for text in self._decoded():
            first, *others = text.split("\n")
            parts.append(first)
            if (size := size + len(first)) > longest:
                raise self.error(
                    f"is longer than the limit of {longest:,} characters. "
                    "Put one record on each line.",
                    line,
                )
            if others:
                yield from (content + "\n" for content in ["".join(parts), *others[:-1]])
                line, size, parts = line + len(others), len(others[-1]), others[-1:]
        if size:
            yield "".join(parts)

    def _block(self) -> bytes:
        """The next bytes, up to the end of a line if one is near."""
        try:
            block = self._file.read(BLOCK) + self._file.readline(BLOCK)
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            raise self.error(f"cannot be read to its end ({error}). Get a whole copy.") from None
        if self._is_packed and self._file.tell() > limits.UNPACKED_BYTES:
            raise self.error(
                f"unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes. "
                "Unpack it first, which lifts the limit."
            )
        return block

    def _decoded(self) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        line, decoder, is_named = 1, None, self.encoding is not None
        remedy = f"Save the whole file as UTF-8, or name its encoding with {spelled('encoding')}."
        try:
            for block in self.blocks():
                if decoder is None and (is_named or not block.isascii()):
                    self.encoding = self.encoding or _encoding_of(block)
                    decoder = codecs.getincrementaldecoder(self.encoding)()
                text = newlines.decode(decoder.decode(block) if decoder else block.decode())
                if block is self.head and text.count("\0") > 1 + len(text) // 20:
                    raise self.error(
                        "holds NUL characters, so it is not text, or is UTF-16 without a "
                        "byte-order mark. Save it as UTF-8.",
                        line + text.count("\n", 0, text.index("\0")),
                    )
                is_guessed = not is_named and str(self.encoding).startswith("cp")
                if is_guessed and (odd := _GARBLED.search(block.decode("cp1252", "replace"))):
                    raise self.error(
                        f"the file is not all UTF-8, and as cp1252 it reads {odd[0]!r}. {remedy}",
                        line + block.count(b"\n", 0, odd.start()),
                    )
                yield text.removeprefix("\ufeff") if block is self.head else text
                line += text.count("\n")
            yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(error.encoding, "replace")
            raise self.error(
                f"byte {error.object[error.start]:#04x} is not {self.encoding}. {remedy}",
                line + before.count("\n"),
            ) from None
        except UnicodeError as error:  # such as UTF-16 that was named but has no byte-order mark
            raise self.error(f"{error}. {remedy}", line) from None


def _encoding_of(block: bytes) -> str:
    import chardet  # slow to import, and ASCII does not need it

    telling = b"".join(line for line in block.splitlines(True) if not line.isascii())
    guesses = chardet.detect_all(
        telling, ignore_threshold=True, include_encodings=ENCODINGS, compat_names=False
    )
    western = max((g["confidence"] for g in guesses if g["encoding"] == "cp1252"), default=0)
    is_unclear = 0 < guesses[0]["confidence"] < max(_FAINT, _LEAD * western)
    return "cp1252" if is_unclear else guesses[0]["encoding"] or "utf-8"
