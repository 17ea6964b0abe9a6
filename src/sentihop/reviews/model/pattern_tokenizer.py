"""The words by which a review is cut into the sentences that are quoted.

The model reads none of them, so a pattern serves in place of spaCy, which takes a second to start.
"""

import re

from sentihop.reviews.model.windows import SIGNS
from sentihop.text.tokenizer import Tokenizer

_SHORTENED = (
    "mrs?|ms|dr|prof|st|mt|jr|vs|approx|inc|ltd|co|no(?=\\. ?\\d)"
    "|jan|feb|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_WORD = re.compile(
    r"(?:https?://|www\.)\S{0,2000}[\w/]"
    rf"|(?:(?:[^\W\d_]\.){{1,6}}|(?i:{_SHORTENED})\.)(?![\w.])"  # "e.g." and "Dr." end no sentence
    rf"|\w[\w{SIGNS}]*(?:(?:['\u2019]|\.(?![A-Z]))\w+)*"  # nor does the stop in "3.5"
    r"|\.{2,}|\S"
)


class PatternTokenizer(Tokenizer):
    def __init__(self, language: str) -> None:
        self.language = language

    def words(self, text: str) -> list[str]:
        return [word.lower() for word in _WORD.findall(text)]
