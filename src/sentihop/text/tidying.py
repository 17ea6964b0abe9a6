"""Reviews as they are scraped or typed in haste, made into the plain sentences that models know."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

_LETTER = r"[^\W\d_]"
# Words that start a sentence of a review, and end no name such as PlayStation or LinkedIn.
_OPENER = (
    "(?:The|There|This|They|It|We|(?<=[a-z])I|Our|My|No|Not|Nothing|Everything|Very|Too|Really|Good|Great|"
    "Excellent|Lovely|Nice|Friendly|Helpful|Clean|Comfortable|Bad|Poor|Rude|Dirty|Noisy|Terrible)"
)
_FAULT = re.compile(
    r"(?P<address>(?<!\S)(?:https?://|www\.|[#@])\S+)"  # matched only so that nothing in it is
    r"|(?P<tag></?(?:br|p|div|li|ul)\s?/?>)"
    rf"|(?P<glued>[!?](?={_LETTER})|(?<={_LETTER}{{3}})\.(?!(?:com|net|org)\b)(?={_LETTER}{{3}}))"
    # Two fields or lines that lost the break between them, as in "Noisy roomsFriendly staff".
    r"|(?-i:(?P<joined>\b(?!easy)[a-z]{4,}(?=[A-Z][a-z]{2})"
    rf"|(?<=\w)\w(?={_OPENER}(?:'| +\w))))",
    re.IGNORECASE,
)
_EMPTY_BOX = r"[☐□▢◻⬜🔲🔳]|\[ ?\]|\( \)"
_TICKED_BOX = r"[☑☒✅✔✓🗹■◼⬛]|[\[(][xX✓✔][\])]"
_BOX = rf"(?:{_EMPTY_BOX}|{_TICKED_BOX})\ufe0f?"
_CHOICE = rf"(?:(?!{_BOX})[^\n])"  # a character of the words that go with a box
_CHECKLIST = re.compile(
    rf"(?P<unticked>^(?={_CHOICE}*\w){_CHOICE}+(?:{_EMPTY_BOX})\W*?$|(?:{_EMPTY_BOX}){_CHOICE}*)"
    rf"|(?P<ticked>{_BOX})",
    re.MULTILINE,
)


class Tidy(NamedTuple):
    """`text[a:b]` was written as `original[starts[a] : ends[b - 1]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def as_written(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1]

    def rewritten(self, faults: re.Pattern[str], mend: Callable[[re.Match[str]], str]) -> "Tidy":
        """Once more, and still with the way back to the original."""
        text, starts, ends = rewritten(self.text, faults, mend)
        if text == self.text:
            return self
        return Tidy(text, [self.starts[at] for at in starts], [self.ends[at - 1] for at in ends])


def tidy(original: str) -> Tidy:
    tidied = rewritten(original, _FAULT, _mended)
    return tidied.rewritten(_CHECKLIST, _mended) if _is_checklist(original) else tidied


def _is_checklist(text: str) -> bool:
    """Without a tick, squares are a list's bullets."""
    return "☐" in text or bool(re.search(_EMPTY_BOX, text) and re.search(_TICKED_BOX, text))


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
        case "joined":
            return f"{fault[0]}\n\n"
        case "unticked":
            return " "
        case "ticked":
            return "\n"
    return fault[0]
