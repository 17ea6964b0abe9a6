"""What a model of opinions says of marked reviews."""

from collections.abc import Sequence
from typing import NamedTuple

from sentihop.core.records import Example, Opinion
from sentihop.reviews.model import LABELS
from sentihop.scoring.opinions import Reviews


class Answers(NamedTuple):
    found: Reviews  # in the bare texts
    judged: dict[Example, str]  # the label of each marked aspect, when the model is given it


def marks_words(reviews: Reviews) -> bool:
    return any(opinion.words for own in reviews.values() for opinion in own)


def given_aspects(opinions: Sequence[Opinion]) -> list[Example]:
    """The aspects that have one label, each once."""
    named = dict.fromkeys(Example(*o[:4]) for o in opinions if o.start is not None)
    spans = [example[1:3] for example in named]
    return [e for e in named if e.label in LABELS and spans.count(e[1:3]) == 1]
