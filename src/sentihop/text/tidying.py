"""Reviews as they are scraped or typed in haste, made into the plain sentences that models know."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

_LETTER = r"[^\W\d_]"
_FAULT = re.compile(
    r"(?P<address>(?<!\S)(?:https?://|www\.)\S+)"  # matched only so that nothing in it is
    r"|(?P<tag></?(?:br|p|div|li|ul)\s?/?>)"
    rf"|(?P<glued>[!?](?={_LETTER})|(?<={_LETTER}{{3}})\.(?!(?:com|net|org)\b)(?={_LETTER}{{3}}))",
    re.IGNORECASE,
)


class Tidy(NamedTuple):
    """`text[a:b]` was written as `original[starts[a] : ends[b - 1]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def as_written(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1]


def tidy(original: str) -> Tidy:
    return rewritten(original, _FAULT, _mended)


def rewritten(original: str, faults: re.Pattern[str], mend: Callable[[re.Match[str]], str]) -> Tidy:
    """`faults.sub(mend, original)`, with the way back to the original's offsets."""
    pieces, starts, ends, done = [], list[int](), list[int](), 0
    for fault in faults.finditer(original):
        if (mended := mend(fault)) != fault[0]:
            pieces += [original[done : fault.start()], mended]
            starts += [*range(done, fault.start()), *[fault.start()] * len(mended)]
            ends += [*range(done + 1, fault.start() + 1), *[fault.end()] * len(mended)]
            done = fault.end()
    rest = range(done, len(original)), range(done + 1, len(original) + 1)
    if not pieces:
        return Tidy(original, *rest)
    return Tidy("".join(pieces) + original[done:], [*starts, *rest[0]], [*ends, *rest[1]])


def _mended(fault: re.Match[str]) -> str:
    match fault.lastgroup:
        case "tag":
            return "\n\n"
        case "glued":
            return f"{fault[0]} "
    return fault[0]
