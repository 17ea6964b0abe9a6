"""What people write when they must answer and have nothing to say, such as "None" or "N/A"."""

import re
from collections.abc import Iterator

from sentihop.reviews.findings.review import Mention
from sentihop.reviews.findings.summary import POLES, Span
from sentihop.text.cleaning import normalise, tidy

# Without its idioms, a filler denies and has no other words than these. "It does nothing" has.
_DENIAL = re.compile(
    r"no|none|noth?in[g']?|noting|nope|nah|nil|nada|n[/.]?a|not|null|nan|idk|dunno"
)
_EMPTY_WORD = re.compile(
    r"i|i'[dmv]e?|we|there(?:'s)?|that|is|was|are|were|am|can?|could|would|have|had|a|to|of|at|in|"
    r"about|all|any|(?:any)?things?|else|further|other|much|really|honestly|absolutely|actually|"
    r"particular|specific|major|significant|think|say|add|report|mention|note|remarks?|comments?|"
    r"suggest(?:ions?)?|opinion|ideas?|know|sure|recall|remember|applicable|thanks|sorry|yet|"
    r"negatives?|positives?|cons|pros|dislike[ds]?|changes|improvements|needed|complain(?:ts?)?|"
    r"issues?|problems?|faults?|whatsoever"
)
_IDIOM = re.compile(
    r"\b(?:(?:comes?|came|springs?) to mind|(?:right|for) now|so far|to be honest|thank you|more$|"
    r"(?:at|for) (?:this|the) (?:time|point|moment)|available for this review|(?:do|did)(?= not)|"
    r"(?:to|would|i'd) (?:change|improve)|improvement needed)\b"
)
_DOUBLE_DENIAL = re.compile(
    r"(nothing|anything) (?:that )?(?:(?:i|we) (?:do|did) )?not (?:to )?like"
)
_NOT = re.compile(r"(?:(?<=\bcan)(?:not|'?t)|(?:(?<=\bdo)|(?<=\bdid)|(?<=ould))n'?t|n't)\b")
_MEANINGFUL = re.compile(
    r"(?:pros|positives?) ?[:-]|nothing positive|not (?:have )?anything positive"
)
_POINTER = re.compile(r"(?:see|same as|as) (?:above|below|before)|[-\u2013\u2014_/?.0 ]*|x+")
_PLACEHOLDER = re.compile(  # what a site puts in place of a text
    r"[\[(<](?:deleted|removed|blank|empty|skipped|no answer|no response)[\])>]|"
    r"no (?:written )?(?:review|review text|text|feedback|comment)(?: (?:given|provided|left))?|"
    r"(?:this|the) (?:guest|user|customer|reviewer) did(?: not|n't) (?:leave|write) an?y? "
    r"(?:review|comments?)(?:, and has left just a rating)?"
)
_CLAUSE_END = r"[,;.!?\n]|\s[-\u2013\u2014]+\s"
_WORD = re.compile(r"n[/.]a\b|[\w']+")
# Later in a paragraph, "No." may answer the writer's own "Would I go back?"
_OPENING = re.compile(
    r"(?:^|\b(?:cons?|dislikes?|negatives?|improvements?) ?[:-])[^\w\n]{0,9}"
    rf"(?P<clause>\w.{{0,80}}?)(?={_CLAUSE_END}|$)",
    re.IGNORECASE | re.MULTILINE,
)
_NO_FAULT = re.compile("complain|issue|problem|fault", re.IGNORECASE)
LONGEST = 120  # characters


def is_filler(text: str) -> bool:
    if len(text) > LONGEST:
        return False
    plain = normalise(text).lower().strip(" .!\r\n")
    if _POINTER.fullmatch(plain) or _PLACEHOLDER.fullmatch(plain):
        return True
    plain = _DOUBLE_DENIAL.sub(r"\1", _NOT.sub(" not", plain))
    words = [
        word for word in _WORD.findall(_IDIOM.sub("", plain)) if not _EMPTY_WORD.fullmatch(word)
    ]
    return bool(words) and all(map(_DENIAL.fullmatch, words)) and not _MEANINGFUL.search(plain)


def without_fillers(mentions: list[Mention]) -> list[Mention]:
    """Drop one text's opinions that stand in a filler, but for "No complaints" as praise."""
    if not mentions:
        return mentions
    text = mentions[0].prediction.text
    tidied = tidy(text)
    fillers = [tidied.as_written(*span) for span in _filler_spans(tidied.text)]

    def is_meant(mention: Mention) -> bool:
        start, _ = mention.marked[-1]
        is_praise = mention.words and any(mention.prediction.label == pair[0] for pair in POLES)
        around = [text[first:last] for first, last in fillers if first <= start < last]
        return not around or bool(is_praise and _NO_FAULT.search(around[0]))

    return list(filter(is_meant, mentions))


def _filler_spans(text: str) -> Iterator[Span]:
    """The whole text, or a clause that opens a paragraph or follows a heading such as "Cons:"."""
    if text and is_filler(text):
        yield 0, len(text)
    for opening in _OPENING.finditer(text):
        heading, colon, answer = opening["clause"].rpartition(":")
        is_asked = not colon or re.search("con|dislike|negative|improve", heading, re.IGNORECASE)
        if is_asked and answer.strip() and is_filler(answer):
            yield opening.span()
