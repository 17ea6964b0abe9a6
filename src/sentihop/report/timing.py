"""The page of times: accuracy against speed, with what to pick, and the paper's Table 3.

It stands apart from the report because times differ from run to run.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from pydantic import BaseModel

from sentihop.display.wording import listed, number
from sentihop.report.findings import NOTHING_USEFUL
from sentihop.report.markdown import Markdown, render, table_of
from sentihop.report.titles import cells, extra_data_notes, title, validation_cells, variant_title
from sentihop.scoring import papers
from sentihop.scoring.choice import Choice
from sentihop.scoring.scores import RowScores, Scores

FASTER = 3  # times: a smaller gain in speed is not worth any accuracy
OUTDATED = "†"


class Speed(BaseModel):
    dataset: str
    variant: str
    per_second: float
    settings: dict[str, Any] | None = None  # of the bundle that was timed


class Speeds(BaseModel):
    hardware: str
    rows: list[Speed]


class Point(NamedTuple):
    row: RowScores
    per_second: float
    hardware: str
    is_outdated: bool = False  # it was timed with other settings than it has now


def points_of(
    scores: Scores, measured: list[Speeds], settings_of: Callable[[str], dict[str, Any]]
) -> dict[str, list[Point]]:
    """For each dataset, its headline rows with their speeds. `settings_of` takes a variant."""
    found = {(s.dataset, s.variant): (s, file.hardware) for file in measured for s in file.rows}
    points: dict[str, list[Point]] = {}
    for row in (row for dataset in scores.datasets for row in scores.rows_of(dataset.name)):
        if (row.dataset, row.variant) in found:
            speed, machine = found[row.dataset, row.variant]
            is_outdated = speed.settings is not None and speed.settings != settings_of(row.variant)
            points.setdefault(row.dataset, []).append(
                Point(row, speed.per_second, machine, is_outdated)
            )
    return points


def picks(points: list[Point]) -> list[Point]:
    """The best variant, then the best of those that are much faster, and so on."""
    useful = Choice(point.row for point in points).useful
    left, chosen = [point for point in points if point.row in useful], []
    while left:
        best = Choice(point.row for point in left).ranked[0]
        chosen.append(next(point for point in left if point.row is best))
        left = [point for point in left if point.per_second > FASTER * chosen[-1].per_second]
    return chosen


def advice(points: list[Point]) -> str:
    if not (chosen := picks(points)):
        return NOTHING_USEFUL
    best, *faster = (
        f"{p.row.variant} ({p.row.accuracy:.1f}%, {_rate(p)} a second)" for p in chosen
    )
    if not faster:
        return f"pick {best}, since no useful variant is much faster."
    return f"pick {best} for accuracy, and where that is too slow, {', or else '.join(faster)}."


def _speeds(points: list[Point]) -> Markdown:
    lines = [
        {
            "Model": title(point.row),
            **validation_cells(point.row),
            **cells(point.row, "accuracy"),
            "Predictions a second": _rate(point),
        }
        for point in points
    ]
    return table_of(lines, notes=extra_data_notes(point.row for point in points))


def _rate(point: Point) -> str:
    """Two digits are all that a second run would repeat."""
    return f"{float(f'{point.per_second:.2g}'):,.12g}" + OUTDATED * point.is_outdated


class Epoch(BaseModel):
    variant: str
    hops: int | None
    seconds: float  # as the pipeline trains it
    seconds_plain: float  # the readable PyTorch model, padded to the longest sentence


class Timing(BaseModel):
    dataset: str
    hardware: str
    rows: list[Epoch]


def page(timings: list[Timing], points: dict[str, list[Point]]) -> str:
    shown = [point for group in points.values() for point in group]
    return render(
        "timing.md.j2",
        speeds=[(name, advice(group), _speeds(group)) for name, group in points.items()],
        hardware=shown and listed(dict.fromkeys(point.hardware for point in shown)),
        is_outdated=any(point.is_outdated for point in shown),
        epochs=[(timing, _speed_up(timing), _epochs(timing)) for timing in timings],
        FASTER=FASTER,
        OUTDATED=OUTDATED,
    )


def _speed_up(timing: Timing) -> dict[str, str | None] | None:
    """How much faster the deepest MemNet trains than the LSTM, in words."""
    lstm = next((row for row in timing.rows if row.variant == "lstm"), None)
    memnets = [row for row in timing.rows if row.variant == "memnet"]
    if lstm is None or not memnets:
        return None
    deepest = max(memnets, key=lambda row: row.hops or 0)
    slow, fast = (papers.seconds(timing.dataset, row.variant, row.hops) for row in (lstm, deepest))
    return {
        "model": variant_title(deepest.variant, deepest.hops),
        "pipeline": _compared(lstm.seconds / deepest.seconds),
        "plain": _compared(lstm.seconds_plain / deepest.seconds_plain),
        "paper": _compared(slow / fast) if slow and fast else None,
    }


def _compared(ratio: float) -> str:
    return f"{ratio:.1f} times faster" if ratio >= 1 else f"{1 / ratio:.1f} times slower"


def _epochs(timing: Timing) -> Markdown:
    return table_of(
        {
            "Model": variant_title(row.variant, row.hops),
            "Pipeline": number(row.seconds, 3),
            "Plain PyTorch": number(row.seconds_plain, 3),
            "Paper": number(papers.seconds(timing.dataset, row.variant, row.hops), 0),
        }
        for row in timing.rows
    )
