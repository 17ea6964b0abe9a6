"""A saved `general`'s scores on a corpus, by the calls that its users make. In percent."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, cast

import numpy as np

from sentihop.core.records import Opinion
from sentihop.predict.answers import FoundOpinion, Prediction
from sentihop.reviews.model import LABELS
from sentihop.reviews.model.marked_opinions import as_marked
from sentihop.scoring.metrics import calibration_error, confusion_matrix, macro_f1
from sentihop.scoring.opinions import OpinionScores, Reviews, opinion_scores

if TYPE_CHECKING:
    from sentihop.predictor import Predictor

Finds = Mapping[str, Sequence[FoundOpinion]]  # of each text
Measures = dict[str, float | None]
RESAMPLES = 1000


def find_all(predictor: "Predictor", marked: Reviews) -> dict[str, list[FoundOpinion]]:
    found = cast(list[list[FoundOpinion]], predictor.analyze_many(list(marked)))
    return dict(zip(marked, found, strict=True))


def found_scores(marked: Reviews, finds: Finds) -> Measures:
    """Calibration is of the finds whose words are marked or, if no words are, whose aspect is."""
    found = _as_marked(finds)
    scores = opinion_scores(marked, found)

    def place(opinion: Opinion) -> tuple[object, ...]:
        return (opinion.text, *(opinion[1:3] if scores.triplet_f1 is None else opinion[4:6]))

    labels = _agreed({o: place(o) for own in marked.values() for o in own})
    judged = [(one, labels.get(place(as_marked(one)))) for text in marked for one in finds[text]]
    unnamed = {o[:6] for own in marked.values() for o in own if o.start is None and o.words}
    caught = unnamed & {o[:6] for text in marked for o in found[text]}
    return {
        "reviews": len(marked),
        **scores._asdict(),
        "unnamed_recall": 100 * len(caught) / len(unnamed) if unnamed else None,
        "calibration_error": _calibration([(one, label) for one, label in judged if label]),
    }


def given_scores(predictor: "Predictor", marked: Reviews) -> Measures:
    """With each marked aspect given, as in the comparison. Those in conflict are left out."""
    labels = _agreed({o: o[:3] for own in marked.values() for o in own})
    answers = predictor.predict_many((text, (start, end)) for text, start, end in labels)
    expected, said = (
        [LABELS.index(str(label)) for label in side]
        for side in (labels.values(), (answer.label for answer in answers))
    )
    counts = confusion_matrix(expected, said, len(LABELS))
    recalls = zip(LABELS, counts.diagonal().tolist(), counts.sum(axis=1).tolist(), strict=True)
    return {
        "accuracy": 100 * float(counts.trace() / counts.sum()),
        "macro_f1": macro_f1(counts),
        **{f"{label}_recall": 100 * right / n if n else None for label, right, n in recalls},
        "given_calibration_error": _calibration(list(zip(answers, labels.values(), strict=True))),
    }


def intervals(marked: Reviews, finds: Finds) -> dict[str, tuple[float, float]]:
    """95% of each measure, by a percentile bootstrap over reviews that have opinion words."""
    found, texts, random = _as_marked(finds), list(marked), np.random.default_rng(0)

    def resampled() -> OpinionScores:
        drawn = list(enumerate(random.integers(len(texts), size=len(texts)).tolist()))
        sides = ({str(n): side[texts[at]] for n, at in drawn} for side in (marked, found))
        return opinion_scores(*sides)

    samples = np.array([resampled() for _ in range(RESAMPLES)], float)
    bounds = np.nanpercentile(samples, [2.5, 97.5], axis=0).round(4).T.tolist()
    return dict(zip(OpinionScores._fields, map(tuple, bounds), strict=True))


def _as_marked(finds: Finds) -> Reviews:
    return {text: list(map(as_marked, own)) for text, own in finds.items()}


def _agreed(places: Mapping[Opinion, tuple]) -> dict[tuple, str]:
    """The label of each span on which the opinions agree. A place is a text and two offsets."""
    labels: dict[tuple, set[str | None]] = {}
    for opinion, place in places.items():
        if None not in place:
            labels.setdefault(place, set()).add(opinion.label)
    return {place: label for place, own in labels.items() for label in LABELS if own == {label}}


def _calibration(judged: Sequence[tuple[Prediction, str]]) -> float | None:
    right = [answer.label == label for answer, label in judged]
    confidence = [max((answer.probabilities or {}).values()) for answer, _ in judged]
    return calibration_error(right, confidence) if judged else None
