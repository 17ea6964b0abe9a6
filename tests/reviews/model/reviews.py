"""Made-up reviews with their opinions, and a model that has learned them."""

from functools import cache
from itertools import product

from sentihop.core.records import Opinion
from sentihop.reviews.model import GeneralSettings
from sentihop.reviews.training.fitting.lessons import thorough_lessons
from sentihop.reviews.training.fitting.run import train_opinions
from sentihop.reviews.training.fitting.tuning import OpinionPlan, OpinionSplits

LABEL_OF = {"good": "positive", "great": "positive", "bad": "negative", "slow": "negative"}


def opinion(text, aspect, words, label):
    spans = [
        (text.index(w), text.index(w) + len(w)) if w else (None, None) for w in (aspect, words)
    ]
    return Opinion(text, *spans[0], label, *spans[1])


def reviews():
    made = {}
    for aspect, first, second in product(("food", "staff", "screen"), LABEL_OF, LABEL_OF):
        if first != second:
            text = f"The {aspect} was {first}. very {second}"
            pairs = ((aspect, first), (None, second))
            made[text] = [opinion(text, a, words, LABEL_OF[words]) for a, words in pairs]
    return made


def lessons():
    return list(thorough_lessons(reviews()))


def plan(base, seed=0, **changes):
    usual = {"rank": 4, "epochs": 12, "batch_size": 80, "learning_rate": 0.02, "balance": 0.0}
    settings = GeneralSettings(pretrained=str(base), **usual | {"patterns": 0} | changes)
    return OpinionPlan(settings, seed)


@cache
def trained(base):
    return train_opinions(OpinionSplits(lessons(), reviews()), plan(base))
