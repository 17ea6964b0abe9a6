"""The words by which an opinion is grouped, and which of them differ only in their spelling."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable
from typing import NamedTuple
from unicodedata import normalize

from sentihop.core.records import Opinion
from sentihop.reviews.findings.summary import POOR
from sentihop.text.cleaning import normalise

# A plural's ending and its singular's, the likeliest first.
ENDINGS = [("s", ""), ("ies", "y"), ("es", ""), ("ves", "fe"), ("ves", "f")]
ENDINGS += [("men", "man"), ("mice", "mouse"), ("people", "person"), ("children", "child")]
SHORTEST = 2  # letters of a singular, so that "OS" is no plural
LONGEST, LONGEST_RUN = 80, 4  # characters of a phrase, and words that are looked up in one
LONGEST_GAP = 20  # characters between a request's words and its aspect

_SEPARATORS = re.compile(
    r"[\s,;:!?#\"“”()*\x00-\x1f\u0964\u3001\u3002¡¿«»]+|\.(?!\w)"
)  # a themes file needs , : and #
_FILLERS = re.compile(
    r"^(?:(?:the|an?|my|our|their|its|it's|it|is|are|was|were|this|these|very|really|so|pretty|"
    r"quite|super|extremely|absolutely|highly|definitely|totally|just|a bit|a little) "
    r"(?!little|bit))+"
)
_POLITENESS = re.compile(r"^(?:(?:please|pl[sz]|kindly|i|we|just|only|really) )+| please$")
_MENDING = re.compile(r"(?:fix|(?:re)?solv|improv|sort|correct|repair|address)\w*|help|something")
_UNTELLING = re.compile(
    r"it|this|that|these|those|them|the|a|an|my|your|some|problems?|issues?|bugs?|things?|out|do|"
    r"about|asap|soon|now|already|please|pl[sz]|needs?|to|be|been|get|is|must|should|could|can|"
    r"would|will|wish|hope|they|you|u|really|more|lot|of"
)
_STOP = re.compile(r"[.!?]\s|\n")
_WITHIN = re.compile(r"[a-z][ ,]+\(?$")
_THIS = re.compile(r"\b(?:this|these) $", re.IGNORECASE)


class Topic(NamedTuple):
    """What an opinion speaks of, as grouping knows it. A phrase that it lacks is empty."""

    aspect: str
    words: str
    is_pointed_at: bool = False  # as in "this book", which is how people name what they review
    is_complaint: bool = False
    source: int = 0  # the number of its review
    capital: int = 0  # 1 if the aspect has one within its sentence, as names do; -1 if it has none
    asked: str = ""  # what it asks for, if it is a request


Topics = Callable[[], Iterable[Topic]]  # of all opinions, anew at each call


def topic_of(opinion: Opinion, source: int = 0, is_request: bool = False) -> Topic:
    aspect, start = opinion.aspect or "", opinion.start or 0
    is_pointed_at = bool(aspect and _THIS.search(opinion.text[max(0, start - 7) : start]))
    words, is_complaint = phrase_of(opinion.words or ""), opinion.label == "negative"
    is_within = _WITHIN.search(opinion.text[max(0, start - 3) : start]) is not None
    capital = -1 if aspect[:1].islower() else int(is_within and aspect[:1].isupper())
    asked = _asked(opinion) if is_request else ""
    if is_request and is_bare_plea(words, [phrase_of(aspect)]):  # "fix it" is no problem's name
        words = POOR
    return Topic(phrase_of(aspect), words, is_pointed_at, is_complaint, source, capital, asked)


def _asked(request: Opinion) -> str:
    """Its words with its aspect, as they stand in the text, if little is between the two."""
    offsets = [at for at in (*request.span, *request.word_span) if at is not None]
    words, aspect = request.words or "", request.aspect or ""
    whole = request.text[min(offsets, default=0) : max(offsets, default=0)]
    if len(whole) > len(words) + len(aspect) + LONGEST_GAP or _STOP.search(whole):
        # "The map is slow. Please fix it."
        whole = f"fix {aspect}" if is_bare_plea(phrase_of(words)) else words
    return _POLITENESS.sub("", phrase_of(whole))


def is_bare_plea(phrase: str, known: Iterable[str] = ()) -> bool:
    """Whether it asks for a fix, but names nothing except perhaps what is `known`."""
    named = {word for name in known for word in name.split()}
    left = [word for word in phrase.split() if word not in named]
    return any(map(_MENDING.fullmatch, left)) and all(
        _MENDING.fullmatch(word) or _UNTELLING.fullmatch(word) for word in left
    )


def phrase_of(words: str) -> str:
    """The words in lower case, without punctuation or a leading "the". An emoji gives nothing."""
    plain = _SEPARATORS.sub(" ", normalize("NFKC", normalise(words)).lower())
    phrase = _FILLERS.sub("", " ".join(plain.split()))[:LONGEST].rstrip(". ")
    return phrase if any(map(str.isalnum, phrase)) else ""


def spelling(aspect: str) -> str:
    folded = normalize("NFKC", normalise(aspect)).casefold()
    return re.sub(r"[-\s\u2010-\u2013]", "", folded) or folded


def singular(spelled: str, known: Collection[str]) -> str:
    """Its singular if the reviews have that too. So no dictionary is needed, and "fries" stays."""
    if spelled.endswith("ss"):
        return spelled
    singulars = (spelled.removesuffix(a) + b for a, b in ENDINGS if spelled.endswith(a))
    return next((form for form in singulars if form in known and len(form) >= SHORTEST), spelled)


def runs_in(phrase: str, known: Container[str]) -> list[str]:
    """The longest runs of its words that are known, from the left."""
    words, runs, start = phrase.split(), [], 0
    while start < len(words):
        ends = range(min(len(words), start + LONGEST_RUN), start, -1)
        end = next((end for end in ends if " ".join(words[start:end]) in known), None)
        runs += [" ".join(words[start:end])] if end else []
        start = end or start + 1
    return runs


def commonest(uses: Counter[str]) -> list[str]:
    """Ties are broken so that the order of the reviews plays no part."""
    return sorted(filter(None, uses), key=lambda phrase: (-uses[phrase], len(phrase), phrase))
