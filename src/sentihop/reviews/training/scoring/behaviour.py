"""The behavioural test set: short model-written, model-labelled texts with one difficulty each."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sentihop.formats.terms import occurrences
from sentihop.predict.answers import Prediction
from sentihop.predictor import Predictor

CASES = Path(__file__).with_name("behaviour.tsv")


class Case(NamedTuple):
    kind: str
    domain: str
    text: str
    aspect: str  # empty where the text names none
    label: str

    def is_among(self, opinions: Sequence[Prediction]) -> bool:
        """Whether an opinion has its label and its aspect. "The wine" will do for "wine list"."""
        alike = [opinion for opinion in opinions if opinion.label == self.label]
        if not self.aspect:
            return any(opinion.aspect is None for opinion in alike)
        ((start, end),) = occurrences(self.text, self.aspect)
        return any((opinion.start or 0) < end and start < (opinion.end or 0) for opinion in alike)


def read_cases() -> list[Case]:
    with CASES.open(encoding="utf-8", newline="") as file:
        return [Case(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def try_cases(predictor: Predictor) -> Iterator[dict[str, Any]]:
    """Each case, with 1 or 0 for whether it passes when its aspect is `given`, and when `found`."""
    cases = read_cases()
    judged = predictor.predict_many((case.text, case.aspect) for case in cases)
    analyzed = predictor.analyze_many(case.text for case in cases)
    for case, answer, opinions in zip(cases, judged, analyzed, strict=True):
        given = int(answer.label == case.label) if case.aspect else None
        yield case._asdict() | {"given": given, "found": int(case.is_among(opinions))}
