"""Accuracy against predictions a second, and which variant that makes the one to pick."""

from typing import NamedTuple

from pydantic import BaseModel

from sentihop.reporting.markdown import Markdown, table_of
from sentihop.reporting.wording import listed, number, title
from sentihop.scoring.scores import MARGIN, Row, Scores

FASTER = 3  # times: a smaller gain in speed is not worth any accuracy


class Speed(BaseModel):
    dataset: str
    variant: str
    per_second: float


class Speeds(BaseModel):
    hardware: str
    rows: list[Speed]


class Point(NamedTuple):
    row: Row
    per_second: float
    hardware: str


def points_of(scores: Scores, measured: list[Speeds]) -> dict[str, list[Point]]:
    """For each dataset, its headline rows with their speeds."""
    found = {(s.dataset, s.variant): (s.per_second, m.hardware) for m in measured for s in m.rows}
    points = {
        dataset.name: [
            Point(row, *found[row.dataset, row.variant])
            for row in scores.rows_of(dataset.name)
            if (row.dataset, row.variant) in found
        ]
        for dataset in scores.datasets
    }
    return {name: own for name, own in points.items() if own}


def picks(points: list[Point]) -> list[Point]:
    """The best on validation, then the best of those that are much faster, and so on."""
    floor = [p.row.validation_accuracy + MARGIN for p in points if p.row.variant == "majority"]
    left = [p for p in points if not p.row.stale and p.row.validation_accuracy > max([0, *floor])]
    chosen = []
    while left:
        chosen.append(max(left, key=lambda point: point.row.validation_accuracy))
        left = [point for point in left if point.per_second > FASTER * chosen[-1].per_second]
    return chosen


def advice(points: list[Point]) -> str:
    if not (chosen := picks(points)):
        return "no variant is clearly better than always giving the commonest label."
    best, *faster = (
        f"{p.row.variant} ({p.row.accuracy:.1f}%, {rate(p.per_second)} a second)" for p in chosen
    )
    if not faster:
        return f"pick {best}, since no useful variant is much faster."
    return f"pick {best} for accuracy, and where that is too slow, {', or else '.join(faster)}."


def table(points: list[Point]) -> Markdown:
    return table_of(
        {
            "Model": title(point.row),
            "Validation": number(point.row.validation_accuracy),
            "Accuracy": number(point.row.accuracy),
            "Predictions a second": rate(point.per_second),
        }
        for point in points
    )


def hardware(points: dict[str, list[Point]]) -> str:
    return listed(dict.fromkeys(point.hardware for own in points.values() for point in own))


def rate(per_second: float) -> str:
    """Two digits are all that a second run would repeat."""
    return f"{float(f'{per_second:.2g}'):,.12g}"
