"""What an opinion speaks of and asks for, as grouping knows it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from sentihop.core.records import Opinion
from sentihop.reviews.findings.summary import POOR
from sentihop.reviews.findings.themes.phrases import phrase_of

LONGEST_GAP = 20  # characters between a request's words and its aspect
_POLITENESS = re.compile(r"^(?:(?:please|pl[sz]|kindly|i|we|just|only|really) )+| please$")
_MENDING = re.compile(r"(?:fix|(?:re)?solv|improv|sort|correct|repair|address)\w*|help|something")
_UNTELLING = re.compile(
    r"it|this|that|these|those|them|the|a|an|my|your|some|problems?|issues?|bugs?|things?|out|do|"
    r"about|asap|soon|now|already|please|pl[sz]|needs?|to|be|been|get|is|must|should|could|can|"
    r"would|will|wish|hope|they|you|u|really|more|lot|of"
)
_STOP = re.compile(r"[.!?]\s|\n")
_WITHIN = re.compile(r"[a-z][ ,]+\(?$")
_THIS = re.compile(
    r"\b(?:this|these|diese[mnrs]?|est[ae]s?|ce|cet|cette|quest[aeio]|deze) $"
    r"|(?:这[个款家台部]|この)$",
    re.IGNORECASE,
)


class Topic(NamedTuple):
    """A phrase that the opinion lacks is empty."""

    aspect: str
    words: str
    is_pointed_at: bool = False  # as in "this book", which is how people name what they review
    is_complaint: bool = False
    source: int = 0  # the number of its review
    capital: int = 0  # 1 if the aspect has one within its sentence, as names do; -1 if it has none
    asked: str = ""  # what it asks for, if it is a request

    def in_words(self, other: Mapping[str, str]) -> "Topic":
        """With its aspect and its words replaced, where there are others for them."""
        aspect, words = (other.get(phrase, phrase) for phrase in (self.aspect, self.words))
        return self._replace(aspect=aspect, words=words)


Topics = Callable[[], Iterable[Topic]]  # of all opinions, anew at each call


def topic_of(opinion: Opinion, source: int = 0, is_request: bool = False) -> Topic:
    aspect, start = opinion.aspect or "", opinion.start or 0
    is_pointed_at = bool(aspect and _THIS.search(opinion.text[max(0, start - 8) : start]))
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
