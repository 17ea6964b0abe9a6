"""A saved `general`'s scores on a corpus, by the calls that its users make. In percent."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from sentihop.predict.answers import FoundOpinion, Prediction
from sentihop.predictor import Predictor
from sentihop.reviews.model import LABELS
from sentihop.reviews.model.evaluation import as_marked
from sentihop.reviews.model.scores import (
    Reviews,
    agreed_spans,
    all_opinions,
    marks_words,
    opinion_counts,
    opinion_scores,
)
from sentihop.reviews.training.bootstrap import interval
from sentihop.scoring.metrics import calibration_error, confusion_matrix, macro_f1

Finds = Mapping[str, Sequence[FoundOpinion]]  # of each text
Measures = dict[str, float | None]


def find_all(predictor: Predictor, texts: Iterable[str]) -> Finds:
    distinct = list(dict.fromkeys(texts))
    found = cast(list[list[FoundOpinion]], predictor.analyze_many(distinct))
    return dict(zip(distinct, found, strict=True))


def found_scores(marked: Reviews, finds: Finds) -> Measures:
    """Calibration is of the finds whose words are marked or, if no words are, whose aspect is."""
    found, of_words = _as_marked(marked, finds), marks_words(marked)
    agreed = agreed_spans(all_opinions(marked), of_words)
    labels = {(span.text, span.start, span.end): span.label for span in agreed}

    def marked_label(find: FoundOpinion) -> str | None:
        span = (find.opinion_start, find.opinion_end) if of_words else (find.start, find.end)
        return labels.get((find.text, *span))

    judged = [(f, label) for text in marked for f in finds[text] if (label := marked_label(f))]
    unnamed, unnamed_found = (
        {(o.text, o.word_span, o.label) for o in all_opinions(side) if o.start is None and o.words}
        for side in (marked, found)
    )
    return {
        "reviews": len(marked),
        **opinion_scores(marked, found)._asdict(),
        "unnamed_recall": 100 * len(unnamed & unnamed_found) / len(unnamed) if unnamed else None,
        "calibration_error": _calibration(judged),
    }


def given_scores(predictor: Predictor, marked: Reviews) -> Measures:
    """With each marked aspect given, as in the comparison. Those in conflict are left out."""
    aspects = agreed_spans(all_opinions(marked))
    answers = predictor.predict_many((e.text, (e.start or 0, e.end or 0)) for e in aspects)
    expected, predicted = ([LABELS.index(str(e.label)) for e in s] for s in (aspects, answers))
    counts = confusion_matrix(expected, predicted, len(LABELS))
    recalls = zip(LABELS, counts.diagonal().tolist(), counts.sum(axis=1).tolist(), strict=True)
    judged = [(answer, LABELS[label]) for answer, label in zip(answers, expected, strict=True)]
    return {
        "accuracy": 100 * float(counts.trace() / counts.sum()),
        "macro_f1": macro_f1(counts),
        **{f"{label}_recall": 100 * right / n if n else None for label, right, n in recalls},
        "given_calibration_error": _calibration(judged),
    }


def intervals(marked: Reviews, finds: Finds) -> dict[str, tuple[float, float]]:
    counts = opinion_counts(marked, _as_marked(marked, finds))
    return {name: interval(counts[name]) for name in counts}


def _as_marked(marked: Reviews, finds: Finds) -> Reviews:
    return {text: list(map(as_marked, finds[text])) for text in marked}


def _calibration(judged: Sequence[tuple[Prediction, str]]) -> float | None:
    right = [answer.label == label for answer, label in judged]
    confidence = [max((answer.probabilities or {}).values()) for answer, _ in judged]
    return calibration_error(right, confidence) if judged else None
