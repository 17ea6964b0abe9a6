"""Reviews as people type them, written as the reviews are that `general` learned from."""

import re
from bisect import bisect_left, bisect_right

from sentihop.core.spans import Span
from sentihop.text.normalising import ESCAPE, unescaped
from sentihop.text.sentences import NEW_PARAGRAPH
from sentihop.text.tidying import Tidy, tidy

# The base knows no emoji. Those with a plain meaning become a word, and the rest a space.
_MEANINGS = {
    "great": "👍👌👏🙌💯😀😃😄😁😊🙂☺😋🤤🤩😍🥰😻❤♥💕💖💗💙💚💛💜",
    "awful": "👎🤮🤢💩😡😠🤬👿😤😒🙄😞😔😕🙁☹😟😩😫😖😢💔",
}
_WORD_OF = {emoji: word for word, own in _MEANINGS.items() for emoji in own}
_PICTURE = "[\U0001f300-\U0001faff\u2600-\u27bf\u2b50\ufe0f\u200d]"
_FACE = r"(?<!\w):-?[()]+(?!\w)"
EMOJI = re.compile(rf"(?:{_PICTURE}|{_FACE}|\s)+")
# Steam and others hide a swear word behind hearts, and may leave its ending.
_MASK = re.compile(
    r"(?:(?:♥|&hearts;|&#9829;){3,}|[♥❤]{2,12}(?=in[g']|e[dr]|t?y\b))"
    r"(?:(?:ing|in'?|ed|ers?|t?y|e?s)(?![a-z]))?(?: (?:up|off)\b)?"
    r"|(?<!\S)(?=[!#$%&*]*@|[!$%&*@]*#[!$%&*@])[!#$%&*@]{4,12}(?!\w)"  # as in comics: #$@!
)
_HABIT = re.compile(
    rf"{ESCAPE.pattern}"
    rf"|(?P<pictures>{_PICTURE}+)"
    rf"|(?P<face>{_FACE})"
    r"|(?P<broken>[\ud800-\udfff])"
    r"|(?P<line>(?<=[\w)\"%])[^\S\n]{0,8}\n)"
)
# In "I ❤ it" and "the seats are 💩 today", the emoji is a word of its clause.
_CLAUSE_END = re.compile(r"(?i)\b(?!(?:i|we|is|are|was|were|so|very|an?|the)\b)\w+(?<!ly):? *$")
_CLAUSE_START = re.compile(r"\s*\w")
_BEFORE_VERDICT = re.compile(r"(?i)(?:\b(?:is|are|was|were)|'s) (?:(?:just|so|pure|total) )?$")
_LOOK_BACK = 200  # characters


def plainly(text: str) -> Tidy:
    return tidy(text).rewritten(_MASK, _unmasked).rewritten(_HABIT, _mended)


def as_read(written: Tidy, start: int, end: int) -> Span:
    """The reverse of `Tidy.as_written`."""
    return bisect_right(written.ends, start), bisect_left(written.starts, end)


def _unmasked(mask: re.Match[str]) -> str:
    """Left with "The servers are" alone, the model would guess."""
    is_verdict = _BEFORE_VERDICT.search(
        mask.string, max(0, mask.start() - _LOOK_BACK), mask.start()
    )
    return " awful " if is_verdict and not _CLAUSE_START.match(mask.string, mask.end()) else " "


def _mended(habit: re.Match[str]) -> str:
    match habit.lastgroup:
        case "pictures":
            word = next((_WORD_OF[each] for each in habit[0] if each in _WORD_OF), "")
            return _in_its_clause(word, habit) if word else "  "
        case "face":
            return _in_its_clause("great" if habit[0].endswith(")") else "awful", habit)
        case "broken":
            return " "
        case "line":  # a line that ends without a full stop, as in a list
            return ".\n" if NEW_PARAGRAPH.match(habit.string, habit.end() - 1) else habit[0]
    return unescaped(habit)


def _in_its_clause(word: str, emoji: re.Match[str]) -> str:
    """Between two words, an emoji stands in place of a full stop."""
    line = emoji.string[max(0, emoji.start() - _LOOK_BACK) : emoji.start()].rpartition("\n")[2]
    if not (_CLAUSE_END.search(line) and _CLAUSE_START.match(emoji.string, emoji.end())):
        return f" {word} "
    opening = EMOJI.match(line)
    is_bullet = opening and opening[0].strip()  # as in "👍 coffee 👎 seats"
    return f". {word} " if is_bullet else f" {word}. "
