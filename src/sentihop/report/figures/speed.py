"""Test accuracy against predictions a second."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from sentihop.report.figures import canvas
from sentihop.report.timing import OUTDATED, Point, picks
from sentihop.report.titles import extra_data_notes, title

NAMES_AT = 1.04  # of the panel's width


def by_speed(datasets: dict[str, list[Point]]) -> Figure:
    heights = [max(1.3, 0.2 * len(points)) for points in datasets.values()]
    heading = "Accuracy against speed: up is better, and right is faster"
    figure = canvas.titled(heading, 1.2 + sum(heights) + 0.35 * len(heights))
    if not datasets:
        return figure
    panels = figure.subplots(len(datasets), squeeze=False, sharex=True, height_ratios=heights)[:, 0]
    for axes, (name, points) in zip(panels, datasets.items(), strict=True):
        _panel(axes, points)
        axes.set_title(name, fontweight="bold")
    panels[-1].set_xlabel("predictions a second on one core, from raw text")
    shown = [point for points in datasets.values() for point in points]
    if any(point.is_outdated for point in shown):
        panels[-1].plot([], [], " ", label=f"{OUTDATED} timed before its settings last changed")
    canvas.add_legend(figure, extra_data_notes(point.row for point in shown))
    return figure


def _panel(axes: Axes, points: list[Point]) -> None:
    chosen = picks(points)
    kinds = {
        "the pick at its speed, with 95% interval": (chosen, canvas.BLUE),
        "the others": ([point for point in points if point not in chosen], canvas.GREY),
    }
    for label, (group, colour) in kinds.items():
        speeds, accuracies = [p.per_second for p in group], [p.row.accuracy for p in group]
        axes.plot(speeds, accuracies, "o", color=colour, label=label, zorder=3 + (group is chosen))
    for point in chosen:
        axes.vlines(point.per_second, point.row.low, point.row.high, color=canvas.SKY, linewidth=2)
    axes.set(xscale="log", ylabel="test accuracy, %")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.grid()
    # Many points lie close together, so the names stand in a column, from the most accurate down.
    for place, point in enumerate(sorted(points, key=lambda point: -point.row.accuracy)):
        axes.annotate(
            title(point.row, star=True) + OUTDATED * point.is_outdated,
            (point.per_second, point.row.accuracy),
            (NAMES_AT, 1 - (place + 0.5) / len(points)),
            textcoords="axes fraction",
            verticalalignment="center",
            size=8,
            color=canvas.BLUE if point in chosen else canvas.INK,
            fontweight="bold" if point in chosen else "normal",
            arrowprops={"arrowstyle": "-", "color": "#c4c9cf", "lw": 0.6, "relpos": (0, 0.5)},
        )
