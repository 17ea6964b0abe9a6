"""Which columns of a table hold the reviews. A name counts only if the cells bear it out."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum

from sentihop.formats.columns import FURTHER_NAMES, LONGEST_NAME, USUAL_NAMES, key_of, name_words
from sentihop.formats.tables.prose import Contents

Sample = Sequence[Mapping[str, object]]

# Words in a column's name. Their plurals count too.
_TEXT_WORDS = {"text", "review", "comment", "feedback", "body", "content", "verbatim", "sentence"}
_TEXT_WORDS |= {"opinion", "bewertung", "kommentar", "avis", "commentaire", "comentario", "reseña"}
_SIDE_WORDS = {"pro", "con", "likes", "liked", "dislikes", "disliked", "positive", "negative"}
_SIDE_WORDS |= {"advantage", "disadvantage", "suggestion", "improvement", "complaint"}
_COPY_WORDS = {"translated", "translation", "original", "clean", "cleaned", "processed", "html"}
_COPY_WORDS |= {"snippet", "excerpt", "preview"}
_ANSWER_WORDS = {"response", "answer"}  # a survey's text, but beside a review the owner's reply
_OTHER_WORDS = {
    *("title", "headline", "header", "heading", "summary", "subject", "name", "username"),
    *("reply", "replies", "owner", "developer", "address", "email", "url", "link", "id", "tag"),
    *("parent", "date", "type", "status", "source", "language", "category", "count"),
}
_ANSWERERS = {"company", "management", "business", "seller", "hotel", "host", "property", "review"}
_STAFF_NOTE = re.compile(  # matched against a name's words
    r"^(?:manager|management|agent|admin|moderator|seller|internal)(?: s)? (?:comment|note)|"
    r"\b(?:we (?:respond|repl|answer)|our (?:response|reply|answer)|action taken)"
)
# These say what is reviewed, or by whom, unless a word for a text stands beside them.
_SUBJECT_WORDS = {"product", "item", "description", "location", "author", "user", "reviewer"}
_SUBJECT_WORDS |= {"variation", "variant", "room", "route", "job", "about", "bio", "aspect"}
_WRAPPERS = {"label", "value", "t", "raw", "rendered", "en"}  # `content.label` is the content
_QUESTION = re.compile(
    r"\?|\b(?:what|why|how|anything)\b.*\b(?:you|your|we|our)\b|\b(?:please|tell us)\b", re.I
)
_ASKING = re.compile(  # unlike "Why is the soup always cold?", it speaks to or of the writer
    r"(?=why\W*$|.*\b(?:you|your|we|our|us|any|anything|how was|comments?|feedback)\b)"
    r"[^.!]*\?\s*(?:\(.*\))?\W*|(?:please )?(?:tell us|describe|share|explain)\b.*",
    re.I | re.S,
)
_NUMBERED = re.compile(r"\S*\d")
_PERSONAL = re.compile(r"\byour (?:\w+ )?(?:name|address|e-?mail|title|role)\b|\bspecify\b", re.I)


class Sign(IntEnum):
    """Why a column may be the text, from the surest reason down."""

    USUAL_NAME = 1
    FURTHER_NAME = 2
    TEXT_WORD = 3  # `verified_reviews`
    PART = 4  # `pros`, or an open question: one of several parts of a review
    LAST_RESORT = 5  # `cleaned_text` or `response_text`
    NAME_ALONE = 6  # a usual name over cells that are empty, or one word from a few
    CELLS_ALONE = 7


def text_columns(columns: list[str], sample: Sample) -> list[str]:
    """Every column that holds the reviews' prose, in the table's order. `sample` is its first rows.

    Titles, replies, translations, excerpts and the names of products are left out.
    """
    found = signs(columns, sample)
    surest = min(found.values(), default=None)
    texts = [column for column, sign in found.items() if sign in (surest, Sign.PART)]
    if surest == Sign.LAST_RESORT:
        return [name for name in texts if _ANSWER_WORDS & _forms(name_words(name))] or texts[:1]
    if surest == Sign.CELLS_ALONE and texts[1:] and not all(map(_NUMBERED.match, texts)):
        return []  # nothing tells the review from the product's name or the reply
    kept = sorted(texts, key=found.__getitem__)
    for column in reversed(kept[1:]):
        if any(_is_quoted(column, other, sample) for other in kept if other != column):
            kept.remove(column)
    return [column for column in texts if column in kept]


def signs(columns: Sequence[str], sample: Sample) -> dict[str, Sign]:
    found = {name: _sign(name, Contents(row.get(name) for row in sample)) for name in columns}
    return {name: sign for name, sign in found.items() if sign}


def is_heading(name: str) -> bool:
    """Whether it is one question, or ends like `Guest comments`, as few reviews do."""
    words = name_words(name)
    last = _forms(words[-1:] if " " in name else words) if len(words) < 5 else set()
    return bool(
        _ASKING.fullmatch(name[:LONGEST_NAME])
        or last & (_TEXT_WORDS | {"name", "title", "date", "id"})
    )


def _is_quoted(column: str, other: str, sample: Sample) -> bool:
    """Whether nearly all of its texts stand in the other column too."""
    pairs = [(row.get(column), row.get(other)) for row in sample]
    quoted = [a.strip(".… ") in str(b) for a, b in pairs if isinstance(a, str) and a.strip(".… ")]
    return sum(quoted) > 0.8 * len(quoted)


def _sign(name: str, cells: Contents) -> Sign | None:
    key = key_of(name)
    if key in USUAL_NAMES["text"] or key in FURTHER_NAMES["text"]:
        if not cells.holds_text:
            return None if cells.filled else Sign.NAME_ALONE
        if not cells.has_phrases(names_count=True) and cells.is_choice:
            return Sign.NAME_ALONE
        if key in USUAL_NAMES["text"]:
            return Sign.USUAL_NAME
        return Sign.LAST_RESORT if cells.is_to_the_customer else Sign.FURTHER_NAME
    is_by_staff = cells.is_to_the_customer or _STAFF_NOTE.search(" ".join(name_words(name)))
    if is_by_staff or not cells.holds_text:
        return None
    if _QUESTION.search(name[:LONGEST_NAME]):
        is_open = cells.has_phrases() and not cells.is_choice and not _PERSONAL.search(name)
        return Sign.PART if is_open else None
    words = _forms(name_words(name))
    if words & _OTHER_WORDS or (words & _ANSWER_WORDS and words & _ANSWERERS):
        return None
    steps = [step for part in re.split(r"\.(?! )", name) if (step := name_words(part))]
    leaf = next((step for step in reversed(steps) if not _WRAPPERS.issuperset(step)), [])
    if _has_text_word(leaf, cells):
        if _forms(leaf) & _COPY_WORDS or (words & _ANSWER_WORDS and not words & _SIDE_WORDS):
            return Sign.LAST_RESORT
        return Sign.PART if words & _SIDE_WORDS else Sign.TEXT_WORD
    is_prose = cells.has_phrases(3) and not cells.is_choice and not words & _SUBJECT_WORDS
    return Sign.CELLS_ALONE if is_prose else None


def _has_text_word(words: list[str], cells: Contents) -> bool:
    """The last word says most: `product_review` is a text, and `review_product` is none."""
    if _forms(words[-1:]) & (_TEXT_WORDS | _SIDE_WORDS):
        lists_things = bool(_forms(words) & _SIDE_WORDS) and not cells.is_choice  # "Parking"
        return lists_things or cells.has_phrases(names_count=True)
    is_subject = bool(_forms(words[-1:]) & (_SUBJECT_WORDS - {"description"}))
    has_word = bool(_forms(words) & (_TEXT_WORDS | _SIDE_WORDS))
    return has_word and not is_subject and cells.has_phrases() and not cells.is_choice


def _forms(words: list[str]) -> set[str]:
    return {form for word in words for form in (word, word.removesuffix("s"))}
