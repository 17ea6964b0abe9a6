"""The waterfall from our protocol to the paper's figure."""

from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sentihop.display.wording import count, signed
from sentihop.report.figures import canvas
from sentihop.report.gap import Gap

_BARS: dict[bool, canvas.Style] = {
    False: {"color": canvas.SKY, "label": "a step without the test set"},
    True: {"color": canvas.ORANGE, "hatch": "///", "label": "a step that picks on the test set"},
}
_WHISKER: canvas.Style = {"color": canvas.GREY, "label": "paired 95% interval of the step"}


def waterfall(gaps: list[Gap]) -> Figure:
    height = 1.7 + 0.3 * len(gaps[0].steps)
    heading = "From our protocol to the one that the paper most likely used"
    figure = canvas.titled(heading, height, len(gaps), sharey=True)
    for axes, gap in zip(figure.axes, gaps, strict=True):
        _draw(axes, gap)
    figure.axes[0].invert_yaxis()
    canvas.add_legend(figure, columns=2)
    return figure


def _draw(axes: Axes, gap: Gap) -> None:
    def note(place: int, text: str) -> None:
        axes.text(1, place, f" {text}", transform=axes.get_yaxis_transform(), va="center")

    axes.use_sticky_edges = False
    start = gap.steps[0].row.accuracy
    axes.plot(start, 0, "o", color=canvas.BLUE)
    note(0, f"{start:.1f}")
    for place, (before, step) in enumerate(pairwise(gap.steps), start=1):
        left, gain = before.row.accuracy, step.gain
        assert gain is not None
        axes.vlines(left, place - 1, place, color=canvas.INK, linewidth=0.6)
        axes.barh(place, gain.difference, 0.6, left, **_BARS[step.kind.uses_test])
        axes.hlines(place, left + gain.low, left + gain.high, linewidth=1, **_WHISKER)
        note(place, signed(gain.difference))
    if target := gap.published:
        label = f"the paper’s figure for {count(gap.hops, 'hop')}"
        axes.axvline(target, color=canvas.RED, linestyle="--", label=label)
    end = f"from {start:.1f} to {gap.steps[-1].row.accuracy:.1f}"
    axes.set_title(f"{gap.title}, {count(gap.hops, 'hop')}\n{end}")
    axes.set_yticks(range(len(gap.steps)), [step.kind.title for step in gap.steps])
    axes.set_xlabel("test accuracy, %")
    axes.grid(axis="x")
