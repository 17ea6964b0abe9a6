"""The page for Table 3 and the speeds. It stands apart because times differ from run to run."""

from dataclasses import dataclass

from pydantic import BaseModel

from sentihop.reporting import speed
from sentihop.reporting.markdown import Markdown, render, table_of
from sentihop.reporting.wording import number, variant_title
from sentihop.scoring import papers


class Epoch(BaseModel):
    variant: str
    hops: int | None
    seconds: float  # as the pipeline trains it
    seconds_plain: float  # the readable PyTorch model, padded to the longest sentence


class Timing(BaseModel):
    dataset: str
    hardware: str
    rows: list[Epoch]


@dataclass(frozen=True)
class SpeedUp:
    """The LSTM's time over that of the deepest MemNet."""

    model: str
    pipeline: float
    plain: float
    paper: float | None


def page(timings: list[Timing], points: dict[str, list[speed.Point]]) -> str:
    sections = [(timing, _speed_up(timing), _table(timing)) for timing in timings]
    return render("timing.md.j2", sections=sections, compared=_compared, points=points, speed=speed)


def _speed_up(timing: Timing) -> SpeedUp | None:
    lstm = next((row for row in timing.rows if row.variant == "lstm"), None)
    memnets = [row for row in timing.rows if row.variant == "memnet"]
    if lstm is None or not memnets:
        return None
    deepest = max(memnets, key=lambda row: row.hops or 0)
    slow, fast = (papers.seconds(timing.dataset, row.variant, row.hops) for row in (lstm, deepest))
    return SpeedUp(
        model=variant_title(deepest.variant, deepest.hops),
        pipeline=lstm.seconds / deepest.seconds,
        plain=lstm.seconds_plain / deepest.seconds_plain,
        paper=slow / fast if slow and fast else None,
    )


def _compared(ratio: float) -> str:
    return f"{ratio:.1f} times faster" if ratio >= 1 else f"{1 / ratio:.1f} times slower"


def _table(timing: Timing) -> Markdown:
    return table_of(
        {
            "Model": variant_title(row.variant, row.hops),
            "Pipeline": number(row.seconds, 3),
            "Plain PyTorch": number(row.seconds_plain, 3),
            "Paper": number(papers.seconds(timing.dataset, row.variant, row.hops), 0),
        }
        for row in timing.rows
    )
