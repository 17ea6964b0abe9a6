"""Which columns of a table hold the reviews. A name counts only if the cells bear it out."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum

from sentihop.core.errors import SentihopError
from sentihop.formats.columns import FURTHER_NAMES, USUAL_NAMES, key_of, name_words
from sentihop.formats.prose import Contents

Sample = Sequence[Mapping[str, object]]

# Words in a column's name. Their plurals count too.
_TEXT_WORDS = {"text", "review", "comment", "feedback", "body", "content", "verbatim", "sentence"}
_SIDE_WORDS = {"pro", "con", "like", "liked", "dislike", "disliked", "positive", "negative"}
_SIDE_WORDS |= {"advantage", "disadvantage", "suggestion", "improvement", "complaint"}
_COPY_WORDS = {"translated", "translation", "original", "clean", "cleaned", "processed", "html"}
_COPY_WORDS |= {"snippet", "excerpt", "preview"}
_OTHER_WORDS = {
    *("title", "headline", "header", "heading", "summary", "subject", "name", "username"),
    *("reply", "replies", "owner", "developer", "address", "email", "url", "link", "id", "tag"),
    *("date", "type", "status", "source", "language", "category", "count"),
}
_ANSWERERS = {"company", "management", "business", "seller", "hotel", "host", "property", "review"}
# These say what is reviewed, or by whom, unless a word for a text stands beside them.
_SUBJECT_WORDS = {"product", "item", "description", "location", "author", "user", "reviewer"}
_SUBJECT_WORDS |= {"variation", "variant", "room", "route", "job", "about", "bio", "aspect"}
_QUESTION = re.compile(
    r"\?|^\W*(?:q?\d+\W+)?(?:what|why|how|please|tell us|describe|anything|is there)\b", re.I
)
_PERSONAL = re.compile(r"\byour (?:\w+ )?(?:name|address|e-?mail|title|role)\b", re.I)


class Sign(IntEnum):
    """Why a column may be the text, from the surest reason down."""

    USUAL_NAME = 1
    FURTHER_NAME = 2
    TEXT_WORD = 3  # `verified_reviews`
    PART = 4  # `pros`, or an open question: one of several parts of a review
    COPY = 5  # `cleaned_text`
    NAME_ALONE = 6  # a usual name over cells that are empty, or one word from a few
    CELLS_ALONE = 7


class SeveralTextColumns(SentihopError):
    """A table has several columns of text, and the reader takes one."""

    def __init__(self, message: str, columns: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.columns = list(columns)


def text_columns(columns: list[str], sample: Sample) -> list[str]:
    """Every column that holds the reviews' prose, in the table's order. `sample` is its first rows.

    Titles, replies, translations and the names of products are left out.
    """
    found = signs(columns, sample)
    surest = min(found.values(), default=None)
    return [column for column, sign in found.items() if sign in (surest, Sign.PART)]


def signs(columns: Sequence[str], sample: Sample) -> dict[str, Sign]:
    found = {name: _sign(name, Contents(row.get(name) for row in sample)) for name in columns}
    return {name: sign for name, sign in found.items() if sign}


def is_question(name: str) -> bool:
    return bool(_QUESTION.search(name))


def _sign(name: str, cells: Contents) -> Sign | None:
    key = key_of(name)
    words = {form for word in name_words(name) for form in (word, word.removesuffix("s"))}
    if key in USUAL_NAMES["text"] or key in FURTHER_NAMES["text"]:
        if not cells.holds_text:
            return None if cells.filled else Sign.NAME_ALONE
        if not cells.has_phrases(names_count=True) and cells.is_choice:
            return Sign.NAME_ALONE
        return Sign.USUAL_NAME if key in USUAL_NAMES["text"] else Sign.FURTHER_NAME
    if not cells.holds_text:
        return None
    if is_question(name):
        is_open = cells.has_phrases() and not cells.is_choice and not _PERSONAL.search(name)
        return Sign.PART if is_open else None
    if words & _OTHER_WORDS or (words & {"response", "answer"} and words & _ANSWERERS):
        return None
    if words & (_TEXT_WORDS | _SIDE_WORDS) and cells.has_phrases(names_count=True):
        if words & _COPY_WORDS:
            return Sign.COPY
        return Sign.PART if words & _SIDE_WORDS else Sign.TEXT_WORD
    is_prose = cells.has_phrases(3) and not cells.is_choice and not words & _SUBJECT_WORDS
    return Sign.CELLS_ALONE if is_prose else None
