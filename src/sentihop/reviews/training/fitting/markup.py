"""The short markup of the texts that were written for training.

    The <pool> was {-freezing}, | but {+we loved} the <sauna>. | Please {?add a <lift>}.

`<>` holds an aspect, and `{}` the words of an opinion, after its sign. An opinion is of each aspect
in its clause, and ` | ` ends a clause. An aspect in a clause without an opinion is only mentioned.
"""

import re
from itertools import product

from sentihop.core.records import Opinion
from sentihop.core.spans import Span
from sentihop.reviews.model.windows import UNSPACED
from sentihop.reviews.training.fitting.lessons import MENTION, REQUEST, Lesson

SIGNS = {  # the label, and the category
    "+": ("positive", None),
    "-": ("negative", None),
    "=": ("neutral", None),
    "?": ("neutral", REQUEST),  # asks for something new
    "!": ("negative", REQUEST),  # asks that a fault be mended
}
_UNSPACED = re.compile(f"[{UNSPACED}]")
_MARK = re.compile(r"([<>}]|\{.)")


def lesson_of(line: str) -> Lesson:
    text, marked = "", list[Opinion]()
    for clause in line.split(" | "):
        text += " " * bool(text and not _UNSPACED.search(line))
        aspects: list[Span] = []
        judgements: list[tuple[str, Span]] = []
        for piece in _MARK.split(clause):
            if piece == "<":
                aspect_start = len(text)
            elif piece == ">":
                aspects.append((aspect_start, len(text)))
            elif piece.startswith("{"):
                sign, opinion_start = piece[1], len(text)
            elif piece == "}":
                judgements.append((sign, (opinion_start, len(text))))
            else:
                text += piece
        if not judgements:
            marked += [Opinion("", *aspect, "neutral", category=MENTION) for aspect in aspects]
        named: list[tuple[int | None, int | None]] = [*aspects] or [(None, None)]
        for aspect, (sign, words) in product(named, judgements):
            label, category = SIGNS[sign]
            marked.append(Opinion("", *aspect, label, *words, category))
    return Lesson(text, [opinion._replace(text=text) for opinion in marked])
