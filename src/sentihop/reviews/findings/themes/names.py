"""Names for themes and problems that can be put before a manager."""

import re
from collections import Counter, defaultdict
from difflib import get_close_matches

from sentihop.reviews.findings.themes.phrases import commonest
from sentihop.reviews.model.windows import SIGNS

MOST_WORDS, MOST_CHARACTERS = 3, 28
SAME_SPELLING = 0.87  # difflib's ratio, which one wrong letter in eight reaches
_LETTERS = rf"(?:[^\W\d_]|(?=\W)[{SIGNS}])+"
_WORD = rf"{_LETTERS}(?:['-]{_LETTERS})*"
_PLAIN = re.compile(rf"{_WORD}(?: {_WORD}){{0,{MOST_WORDS - 1}}}")
_LOOSE_END = re.compile(
    r"(?:.* )?(?:(?:an?|the)(?: .*)?|and|or|but|of|to|for|with|as|is|was|be|very|my|so)"
)
_AMOUNT = re.compile(r"\b(?:one|two|three|four|five|six|ten|twenty|hundred|euros?|dollars?)\b")


def is_presentable(phrase: str) -> bool:
    """Short, and without a price, a number, a sign or a loose end."""
    is_plain = 1 < len(phrase) <= MOST_CHARACTERS and _PLAIN.fullmatch(phrase) is not None
    return is_plain and not _LOOSE_END.fullmatch(phrase) and not _AMOUNT.search(phrase)


def name_of(uses: Counter[str], fewest: int = 1) -> str | None:
    """The commonest presentable phrase, if it is used so often.

    Of equals, that whose words the others use most is taken, which is not the one with a typo.
    """
    words = Counter(word for phrase in uses for word in phrase.split())
    fitting = [p for p in commonest(uses) if uses[p] >= fewest and is_presentable(p)]
    return max(fitting, key=lambda p: (uses[p], min(words[w] for w in p.split())), default=None)


def respelled(sizes: Counter[str]) -> dict[str, str]:
    """Each name as it is, or a commoner one of which it is a misspelling: "processer"."""
    right: dict[str, list[str]] = defaultdict(list)  # by their first letters
    names = {}
    for name in commonest(sizes):
        alike = get_close_matches(name, right[name[:2]], 1, SAME_SPELLING)
        names[name] = alike[0] if alike else name
        right[name[:2]] += [] if alike else [name]
    return names
