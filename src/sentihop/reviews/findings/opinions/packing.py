"""A text's opinions as numbers alone. With the text, they give the same opinions back."""

import struct
from collections.abc import Sequence

from sentihop.predict.answers import FoundOpinion, Prediction
from sentihop.reviews.findings.review import Mention

ABSENT = (-1, -1)  # in place of a span


def packed(mentions: Sequence[Mention], labels: Sequence[str]) -> bytes:
    layout, records = _layout(labels), []
    for mention in mentions:
        found = mention.prediction
        assert found.label is not None and found.probabilities
        spans = [*(mention.aspect or ABSENT), *(mention.words or ABSENT)]
        spans += [mention.first, mention.last]
        confidence = found.confidence if isinstance(found, FoundOpinion) else 1
        facts = labels.index(found.label), mention.is_request, confidence
        odds = (found.probabilities[label] for label in labels)
        records.append(layout.pack(*spans, *facts, *odds))
    return b"".join(records)


def unpacked(records: bytes, text: str, labels: Sequence[str]) -> list[Mention]:
    mentions = []
    for record in _layout(labels).iter_unpack(records):
        start, end, opening, closing, first, last, label, is_request, confidence, *odds = record
        aspect, start, end = (None, None, None) if start < 0 else (text[start:end], start, end)
        kind = Prediction if opening < 0 else FoundOpinion
        found = kind(text, aspect, start, end, labels[label], dict(zip(labels, odds, strict=True)))
        if isinstance(found, FoundOpinion):
            found.opinion, found.confidence = text[opening:closing], confidence
            found.is_request = is_request
            found.opinion_start, found.opinion_end = opening, closing
        mentions.append(Mention(found, first, last))
    return mentions


def _layout(labels: Sequence[str]) -> struct.Struct:
    """Three spans, the label, whether it asks, the confidence, and each label's probability."""
    return struct.Struct(f"<7i?{1 + len(labels)}d")
