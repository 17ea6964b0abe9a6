"""The cleaning rules that only `general` needs: for emoji, masked swearing and lists."""

import re

from sentihop.text.cleaning import ESCAPES, TIDYING, Cleaned, Rule, clean
from sentihop.text.sentences import NEW_PARAGRAPH

# The base knows no emoji. Those with a plain meaning become a word, and the rest a space.
_MEANINGS = {
    "great": "👍👌👏🙌💯😀😃😄😁😊🙂☺😋🤤🤩😍🥰😻❤♥💕💖💗💙💚💛💜",
    "awful": "👎🤮🤢💩😡😠🤬👿😤😒🙄😞😔😕🙁☹😟😩😫😖😢💔",
}
_WORD_OF = {emoji: word for word, emojis in _MEANINGS.items() for emoji in emojis}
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
    rf"{ESCAPES.pattern.pattern}"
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


def _unmasked(mask: re.Match[str]) -> str:
    """Left with "The servers are" alone, the model would guess."""
    is_verdict = _BEFORE_VERDICT.search(
        mask.string, max(0, mask.start() - _LOOK_BACK), mask.start()
    )
    return " awful " if is_verdict and not _CLAUSE_START.match(mask.string, mask.end()) else " "


def _mended(habit: re.Match[str]) -> str:
    match habit.lastgroup:
        case "pictures":
            word = next((_WORD_OF[emoji] for emoji in habit[0] if emoji in _WORD_OF), "")
            return _in_its_clause(word, habit) if word else "  "
        case "face":
            return _in_its_clause("great" if habit[0].endswith(")") else "awful", habit)
        case "broken":
            return " "
        case "line":  # a line that ends without a full stop, as in a list
            return ".\n" if NEW_PARAGRAPH.match(habit.string, habit.end() - 1) else habit[0]
    return ESCAPES.mend(habit)


def _in_its_clause(word: str, emoji: re.Match[str]) -> str:
    """Between two words, an emoji stands in place of a full stop."""
    line = emoji.string[max(0, emoji.start() - _LOOK_BACK) : emoji.start()].rpartition("\n")[2]
    if not (_CLAUSE_END.search(line) and _CLAUSE_START.match(emoji.string, emoji.end())):
        return f" {word} "
    opening = EMOJI.match(line)
    is_bullet = opening and opening[0].strip()  # as in "👍 coffee 👎 seats"
    return f". {word} " if is_bullet else f" {word}. "


RULES = (*TIDYING, Rule(_MASK, _unmasked), Rule(_HABIT, _mended))


def plainly(text: str) -> Cleaned:
    """A review as people type it, written like the reviews that `general` learned from."""
    return clean(text, RULES)
