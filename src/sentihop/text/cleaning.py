"""The one way to clean a text: rules that rewrite it, and a map back to the text as written.

Every model reads the spelling of `normalise`, in training and in prediction. `analyze` first
applies `TIDYING`, and `general` adds rules of its own to those.
"""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from html.entities import html5
from typing import NamedTuple
from unicodedata import normalize


class Rule(NamedTuple):
    """Each match of `pattern` becomes what `mend` returns, in the texts that `suits` accepts."""

    pattern: re.Pattern[str]
    mend: Callable[[re.Match[str]], str]
    suits: Callable[[str], bool] = bool

    def __call__(self, text: str) -> str:
        """The rewritten text alone, where no offsets are needed."""
        return self.pattern.sub(self.mend, text) if self.suits(text) else text


class Cleaned(NamedTuple):
    """`text[a:b]` was written as `original[starts[a] : ends[b - 1]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def as_written(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1]

    def as_read(self, start: int, end: int) -> tuple[int, int]:
        """The reverse of `as_written`."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)


def clean(text: str, rules: Iterable[Rule]) -> Cleaned:
    """Apply the rules in order. Each one sees the text that the one before has left."""
    cleaned = Cleaned(text, range(len(text)), range(1, len(text) + 1))
    for rule in rules:
        if rule.suits(cleaned.text):
            cleaned = _rewritten(cleaned, rule)
    return cleaned


def _rewritten(before: Cleaned, rule: Rule) -> Cleaned:
    pieces, starts, ends, done = [], list[int](), list[int](), 0
    for match in rule.pattern.finditer(before.text):
        if (mended := rule.mend(match)) != match[0]:
            start, end = before.as_written(*match.span())
            kept = slice(done, match.start())
            pieces += [before.text[kept], mended]
            starts += [*before.starts[kept], *[start] * len(mended)]
            ends += [*before.ends[kept], *[end] * len(mended)]
            done = match.end()
    if not pieces:
        return before
    text = "".join(pieces) + before.text[done:]
    return Cleaned(text, [*starts, *before.starts[done:]], [*ends, *before.ends[done:]])


def _unescaped(escape: re.Match[str]) -> str:
    if not (name := escape[1]):
        return "'"
    # html.unescape would find `&not` in `&notes;`, so names are looked up whole.
    character = html.unescape(f"&{name}") if name.startswith("#") else html5.get(name)
    return character or escape[0]


# An HTML entity, even one that was escaped twice. And an apostrophe as a database dump writes it,
# or as UTF-8 that some program took for Windows-1252.
ESCAPES = Rule(
    re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{2,31};)|\\'|â€™"),
    _unescaped,
    suits=lambda text: not text.isascii() or "&" in text or "\\" in text,
)

# Curly, modifier and full-width apostrophes, and Windows-1252's when it was read as Latin-1.
# Accents and primes have other uses, so they count only inside a word.
_APOSTROPHE = r"[\u2018\u2019\u201b\u02bc\uff07\x91\x92]"
_ACCENT = r"(?<=\w)[`\xb4\u02b9\u02ca\u02cb\u2032\u2035](?=[^\W\d])"
APOSTROPHES = Rule(re.compile(f"{_APOSTROPHE}|{_ACCENT}"), lambda _: "'")

# spaCy knows English contractions only in lower case, or with one capital.
_AUXILIARY = "ai|are|ca|could|did|do|does|had|has|have|is|might|must|need|sha|should|was|were|wo"
_SUBJECT = "i|you|he|she|it|we|they|that|there|who|what|how|could|should|would|might|must"
CONTRACTIONS = Rule(
    re.compile(
        rf"\b(?ai:(?:{_AUXILIARY}|would)n'?t(?:'ve)?|cannot|(?:{_SUBJECT})'(?:m|d|ll|re|ve))\b"
    ),
    lambda word: word[0] if word[0][1:].islower() else word[0].lower(),
)

_LETTER = r"[^\W\d_]"
# Words that start a sentence of a review, and end no name such as PlayStation or LinkedIn.
_OPENER = (
    "(?:The|There|This|They|It|We|(?<=[a-z])I|Our|My|No|Not|Nothing|Everything|Very|Too|Really|"
    "Good|Great|Excellent|Lovely|Nice|Friendly|Helpful|Clean|Comfortable|Bad|Poor|Rude|Dirty|"
    "Noisy|Terrible)"
)
_LOST_BREAK = re.compile(
    r"(?P<address>(?<!\S)(?:https?://|www\.|[#@])\S+)"  # matched only so that nothing in it is
    r"|(?P<tag></?(?:br|p|div|li|ul)\s?/?>)"
    rf"|(?P<glued>[!?](?={_LETTER})|(?<={_LETTER}{{3}})\.(?!(?:com|net|org)\b)(?={_LETTER}{{3}}))"
    # Two fields or lines that lost the break between them, as in "Noisy roomsFriendly staff".
    r"|(?-i:(?P<joined>\b(?!easy)[a-z]{4,}(?=[A-Z][a-z]{2})"
    rf"|(?<=\w)\w(?={_OPENER}(?:'| +\w))))",
    re.IGNORECASE,
)
_BREAKS = {"address": r"\g<0>", "tag": "\n\n", "glued": r"\g<0> ", "joined": "\\g<0>\n\n"}
LOST_BREAKS = Rule(_LOST_BREAK, lambda lost: lost.expand(_BREAKS[str(lost.lastgroup)]))

_EMPTY_BOX = r"[☐□▢◻⬜🔲🔳]|\[ ?\]|\( \)"
_TICKED_BOX = r"[☑☒✅✔✓🗹■◼⬛]|[\[(][xX✓✔][\])]"
_BOX = rf"(?:{_EMPTY_BOX}|{_TICKED_BOX})\ufe0f?"
_CHOICE = rf"(?:(?!{_BOX})[^\n])"  # a character of the words that go with a box
_UNTICKED = rf"^(?={_CHOICE}*\w){_CHOICE}+(?:{_EMPTY_BOX})\W*?$|(?:{_EMPTY_BOX}){_CHOICE}*"


def _is_checklist(text: str) -> bool:
    """Without a tick, squares are a list's bullets."""
    return "☐" in text or bool(re.search(_EMPTY_BOX, text) and re.search(_TICKED_BOX, text))


# Of a checklist only the ticked choices stay, each on a line of its own.
CHECKLISTS = Rule(
    re.compile(rf"(?P<unticked>{_UNTICKED})|{_BOX}", re.MULTILINE),
    lambda box: " " if box["unticked"] else "\n",
    _is_checklist,
)

TIDYING = (LOST_BREAKS, CHECKLISTS)


def tidy(text: str) -> Cleaned:
    """A review as it was scraped or typed in haste, as the plain sentences that models know."""
    return clean(text, TIDYING)


def normalise(text: str) -> str:
    return respell(unescape(text))


def unescape(text: str) -> str:
    """Also joins accents: macOS saves é as two characters, and the vectors have it as one."""
    return normalize("NFC", ESCAPES(text))


def respell(text: str) -> str:
    """The part of `normalise` that keeps the text's length, and so its offsets."""
    return CONTRACTIONS(APOSTROPHES(text))


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or punctuation, as MAMS's and SemEval's do.

    Splits, extra data, repeats and overlaps all go by it. A text without a letter or a digit
    keeps its signs.
    """
    folded = normalise(text).casefold()
    return re.sub(r"[\W_]+", "", folded) or "".join(folded.split())


def text_hash(text: str) -> int:
    """64 bits, by which a text can be recognised and not read. Bundles store them."""
    return int.from_bytes(sha256(text_key(text).encode(errors="replace")).digest()[:8], signed=True)
