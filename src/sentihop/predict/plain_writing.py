"""Reviews as people type them, written as the reviews are that `general` learned from."""

import re
from bisect import bisect_left, bisect_right

from sentihop.core.spans import Span
from sentihop.normalising import ESCAPE, unescaped
from sentihop.text.sentences import NEW_PARAGRAPH
from sentihop.text.tidying import Tidy, rewritten, tidy

# The base knows no emoji. Those with a plain meaning become a word, and the rest a space.
_MEANINGS = {
    "great": "👍👌👏🙌💯😀😃😄😁😊🙂☺😋🤤🤩😍🥰😻❤♥💕💖💗💙💚💛💜",
    "awful": "👎🤮🤢💩😡😠🤬👿😤😒🙄😞😔😕🙁☹😟😩😫😖😢💔",
}
_WORD_OF = {emoji: word for word, own in _MEANINGS.items() for emoji in own}
_PICTURE = "[\U0001f300-\U0001faff\u2600-\u27bf\u2b50\ufe0f\u200d]"
_HABIT = re.compile(
    rf"{ESCAPE.pattern}"
    rf"|(?P<pictures>{_PICTURE}+)"
    r"|(?P<face>(?<!\w):-?[()]+(?!\w))"
    r"|(?P<broken>[\ud800-\udfff])"
    r"|(?P<line>(?<=[\w)\"%])[^\S\n]{0,8}\n)"
)


def plainly(text: str) -> Tidy:
    first = tidy(text)
    second = rewritten(first.text, _HABIT, _mended)
    if second.text == first.text:
        return first
    starts, ends = second.starts, second.ends
    return Tidy(
        second.text, [first.starts[at] for at in starts], [first.ends[at - 1] for at in ends]
    )


def as_read(written: Tidy, start: int, end: int) -> Span:
    """The reverse of `Tidy.as_written`."""
    return bisect_right(written.ends, start), bisect_left(written.starts, end)


def _mended(habit: re.Match[str]) -> str:
    match habit.lastgroup:
        case "pictures":
            return f" {next((_WORD_OF[each] for each in habit[0] if each in _WORD_OF), '')} "
        case "face":
            return " great " if habit[0].endswith(")") else " awful "
        case "broken":
            return " "
        case "line":  # a line that ends without a full stop, as in a list
            return ".\n" if NEW_PARAGRAPH.match(habit.string, habit.end() - 1) else habit[0]
    return unescaped(habit)
