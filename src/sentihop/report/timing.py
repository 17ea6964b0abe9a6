"""The page of times: accuracy against speed, with what to pick, and the paper's Table 3.

It stands apart from the report because times differ from run to run.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from sentihop.display.wording import listed, number
from sentihop.report.findings import NOTHING_USEFUL
from sentihop.report.markdown import Markdown, render, table_of
from sentihop.report.titles import CHOSEN_BY, cells, extra_data_notes, title, variant_title
from sentihop.scoring import papers
from sentihop.scoring.choice import Choice
from sentihop.scoring.scores import RowScores, Scores

FASTER = 3  # times: a smaller gain in speed is not worth any accuracy
OUTDATED = "†"

Measured = dict[str, Any]  # as `studies.timing` writes it: the `hardware`, and `rows` of times


class Point(NamedTuple):
    row: RowScores
    per_second: float
    hardware: str
    is_outdated: bool = False  # it was timed with other settings than it has now


def points_of(
    scores: Scores, measured: list[Measured], settings_of: Callable[[str], dict[str, Any]]
) -> dict[str, list[Point]]:
    """For each dataset, its headline rows with their speeds. `settings_of` takes a variant."""
    found = {(s["dataset"], s["variant"]): (s, file) for file in measured for s in file["rows"]}
    points: dict[str, list[Point]] = {}
    for row in (row for dataset in scores.datasets for row in scores.rows_of(dataset.name)):
        if (row.dataset, row.variant) in found:
            speed, file = found[row.dataset, row.variant]
            timed_with = speed.get("settings")  # None for an optional model
            is_outdated = timed_with is not None and timed_with != settings_of(row.variant)
            point = Point(row, speed["per_second"], file["hardware"], is_outdated)
            points.setdefault(row.dataset, []).append(point)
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
    lines = []
    for point in points:
        scores = cells(point.row, *CHOSEN_BY, "accuracy")
        lines.append({"Model": title(point.row), **scores, "Predictions a second": _rate(point)})
    return table_of(lines, notes=extra_data_notes(point.row for point in points))


def _rate(point: Point) -> str:
    """Two digits are all that a second run would repeat."""
    return f"{float(f'{point.per_second:.2g}'):,.12g}" + OUTDATED * point.is_outdated


def page(timings: dict[str, Measured], points: dict[str, list[Point]]) -> str:
    shown = [point for group in points.values() for point in group]
    return render(
        "timing.md.j2",
        speeds=[(name, advice(group), _speeds(group)) for name, group in points.items()],
        hardware=shown and listed(dict.fromkeys(point.hardware for point in shown)),
        is_outdated=any(point.is_outdated for point in shown),
        epochs=[(name, t, _speed_up(name, t), _epochs(name, t)) for name, t in timings.items()],
        FASTER=FASTER,
        OUTDATED=OUTDATED,
    )


def _speed_up(dataset: str, timing: Measured) -> dict[str, str | None] | None:
    """How much faster the deepest MemNet trains than the LSTM, in words."""
    lstm = next((row for row in timing["rows"] if row["variant"] == "lstm"), None)
    memnets = [row for row in timing["rows"] if row["variant"] == "memnet"]
    if lstm is None or not memnets:
        return None
    deepest = max(memnets, key=lambda row: row["hops"])
    slow, fast = (papers.figure("seconds", dataset=dataset, **row) for row in (lstm, deepest))
    return {
        "model": variant_title("memnet", deepest["hops"]),
        "pipeline": _compared(lstm["seconds"] / deepest["seconds"]),
        "plain": _compared(lstm["seconds_plain"] / deepest["seconds_plain"]),
        "paper": _compared(slow / fast) if slow and fast else None,
    }


def _compared(ratio: float) -> str:
    return f"{ratio:.1f} times faster" if ratio >= 1 else f"{1 / ratio:.1f} times slower"


def _epochs(dataset: str, timing: Measured) -> Markdown:
    return table_of(
        {
            "Model": variant_title(row["variant"], row["hops"]),
            "Pipeline": number(row["seconds"], 3),
            "Plain PyTorch": number(row["seconds_plain"], 3),
            "Paper": number(papers.figure("seconds", dataset=dataset, **row), 0),
        }
        for row in timing["rows"]
    )
