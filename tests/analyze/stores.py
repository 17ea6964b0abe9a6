"""Digests of made-up mentions."""

from contextlib import closing

from sentihop.analyze.store import Mention, MentionStore
from sentihop.analyze.summary import Outcome
from sentihop.answers import Prediction

LABELS = ["negative", "neutral", "positive"]


def review(text, aspect, label, probability=0.9, **cells):
    start = text.index(aspect)
    judged = Prediction(text, aspect, start, start + len(aspect), label, {label: probability})
    first = text.rfind(". ", 0, start) + 2 if ". " in text[:start] else 0
    return cells, Mention(judged, first, text.find(".", start) + 1 or len(text))


def digest_of(reviews, by=None, labels=LABELS, topics=10):
    with closing(MentionStore(labels, by)) as store:
        for line, (cells, mention) in enumerate(reviews, 2):
            store.add(line, cells, Outcome.WITH_ASPECTS, [mention])
        return store.summary(topics)
