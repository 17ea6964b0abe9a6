"""The one spelling that every model reads, in training and in prediction.

`unescape` changes a text's length, and `respell` does not.
"""

import html
import re
from html.entities import html5
from unicodedata import normalize

# An HTML entity, even one that was escaped twice. And an apostrophe as a database dump writes it,
# or as UTF-8 that some program took for Windows-1252.
ESCAPE = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{2,31};)|\\'|â€™")

# Curly, modifier and full-width apostrophes, and Windows-1252's when it was read as Latin-1.
# Accents and primes have other uses, so they count only inside a word.
_APOSTROPHE = re.compile(
    r"[\u2018\u2019\u201b\u02bc\uff07\x91\x92]|(?<=\w)[`\xb4\u02b9\u02ca\u02cb\u2032\u2035](?=[^\W\d])"
)
_AUXILIARY = "ai|are|ca|could|did|do|does|had|has|have|is|might|must|need|sha|should|was|were|wo"
_SUBJECT = "i|you|he|she|it|we|they|that|there|who|what|how|could|should|would|might|must"
_CONTRACTION = re.compile(
    rf"\b(?ai:(?:{_AUXILIARY}|would)n'?t(?:'ve)?|cannot|(?:{_SUBJECT})'(?:m|d|ll|re|ve))\b"
)


def normalise(text: str) -> str:
    return respell(unescape(text))


def may_have_escapes(text: str) -> bool:
    """A quick test that most English texts fail, and then `unescape` would change nothing."""
    return not text.isascii() or "&" in text or "\\" in text


def unescape(text: str) -> str:
    """Also joins accents: macOS saves é as two characters, and the vectors have it as one."""
    return normalize("NFC", ESCAPE.sub(unescaped, text))


def unescaped(escape: re.Match[str]) -> str:
    if not (name := escape[1]):
        return "'"
    # html.unescape would find `&not` in `&notes;`, so names are looked up whole.
    character = html.unescape(f"&{name}") if name.startswith("#") else html5.get(name)
    return character or escape[0]


def respell(text: str) -> str:
    """Straight apostrophes, and English contractions in a case in which spaCy knows them."""
    return _CONTRACTION.sub(_in_usual_case, _APOSTROPHE.sub("'", text))


def _in_usual_case(contraction: re.Match[str]) -> str:
    word = contraction[0]
    return word if word[1:].islower() else word.lower()
