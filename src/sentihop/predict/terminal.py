"""Predictions and evaluations as text for a terminal."""

from collections.abc import Sequence
from functools import partial

from tabulate import tabulate

from sentihop.display.wording import count, printable
from sentihop.predict.answers import Evaluation, FoundOpinion, Prediction

NARROWED = "the text is long, so an aspect is judged from its own sentence"
_table = partial(tabulate, tablefmt="plain", disable_numparse=True)


def describe_predictions(predictions: Sequence[Prediction]) -> str:
    """A line for each: what it is about, its label, and every label's probability."""
    return _table([[*map(printable, [*_subject(p), _verdict(p)]), _odds(p)] for p in predictions])


def _verdict(prediction: Prediction) -> str:
    is_request = isinstance(prediction, FoundOpinion) and prediction.is_request
    return f"{prediction.label or ''}{' request' * is_request}"


def _subject(prediction: Prediction) -> list[str]:
    if isinstance(prediction, FoundOpinion):
        return [prediction.aspect or "-", f'"{prediction.opinion}"']
    return [prediction.aspect] if prediction.aspect else []


def describe_evaluation(evaluation: Evaluation) -> str:
    parts = []
    if evaluation.examples:
        scores = [
            ["Examples", f"{evaluation.examples:,}", ""],
            ["Accuracy", f"{evaluation.accuracy:.2f}%", _interval(evaluation.accuracy_interval)],
            ["Macro-F1", f"{evaluation.macro_f1:.2f}%", _interval(evaluation.macro_f1_interval)],
        ]
        labels = [printable(label) for label in evaluation.confusion]
        counts = [list(row.values()) for row in evaluation.confusion.values()]
        headers = ["labelled \\ predicted", *labels]
        parts += [_table(scores), tabulate(counts, headers, "plain", showindex=labels, intfmt=",")]
    if evaluation.reviews:
        scores = [
            ["Aspect span F1", f"{evaluation.span_f1:.2f}%"],
            ["Span and label F1", f"{evaluation.span_label_f1:.2f}%"],
            ["Triplet F1", f"{evaluation.triplet_f1:.2f}%"],
            ["Complaints found", f"{evaluation.complaints_found:.2f}%"],
            ["Complaints right", f"{evaluation.complaints_right:.2f}%"],
        ]
        heading = f"Opinions found in {count(evaluation.reviews, 'text')}, with no aspect given:"
        parts.append(f"{heading}\n{_table(scores)}")
    return "\n\n".join(parts)


def _interval(ends: tuple[float, float] | None) -> str:
    return "(95% interval: {:.1f} to {:.1f})".format(*ends) if ends else ""


def ranked(prediction: Prediction) -> list[tuple[str, float]]:
    """The labels with their probabilities, the predicted one first."""
    return sorted((prediction.probabilities or {}).items(), key=lambda item: -item[1])


def _odds(prediction: Prediction) -> str:
    return f"({', '.join(f'{printable(label)} {p:.1%}' for label, p in ranked(prediction))})"
