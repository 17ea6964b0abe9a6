"""Accuracy over the number of hops."""

from itertools import cycle
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sentihop.display.wording import count, signed
from sentihop.report.figures import canvas
from sentihop.report.titles import variant_title
from sentihop.scoring.scores import RowScores

_COLOURS = (canvas.SKY, canvas.BLUE, canvas.GREEN, canvas.ORANGE, canvas.PINK)


def hops(datasets: dict[str, list[RowScores]]) -> Figure:
    figure = canvas.titled("What more hops do for MemNet", 3.8, len(datasets))
    for axes, (name, rows) in zip(figure.axes, datasets.items(), strict=True):
        rows = sorted(rows, key=_depth)
        depths = [_depth(row) for row in rows]
        low, high = [row.low for row in rows], [row.high for row in rows]
        axes.fill_between(depths, low, high, color=canvas.SKY, alpha=0.2, linewidth=0)
        axes.plot(depths, [row.accuracy for row in rows], linewidth=2, zorder=3, **canvas.OURS)
        picked = [row.mean("accuracy_test_picked") for row in rows]
        axes.plot(depths, picked, linestyle=":", **canvas.TEST_PICKED)
        gain = f"{signed(rows[-1].accuracy - rows[0].accuracy)} points"
        paper = {_depth(row): target for row in rows if (target := row.published())}
        if paper:
            axes.plot(list(paper), list(paper.values()), **canvas.PAPER)
        if depths[-1] in paper:
            gain += f" (paper: {signed(paper[depths[-1]] - paper[depths[0]])})"
        if rows[0].failed_runs or rows[-1].failed_runs:
            gain = "not compared"
        axes.set_title(f"{name}\nfrom {depths[0]} to {count(depths[-1], 'hop')}: {gain}")
        _label(axes, rows)
    canvas.add_legend(figure)
    return figure


def location(datasets: dict[str, list[RowScores]]) -> Figure:
    figure = canvas.titled("Content attention and the location models", 4.2, len(datasets))
    for axes, (name, rows) in zip(figure.axes, datasets.items(), strict=True):
        styles = zip(cycle(_COLOURS), cycle("so^vx"))
        for variant in dict.fromkeys(row.variant for row in rows):
            line = sorted((row for row in rows if row.variant == variant), key=_depth)
            content = variant == "memnet"
            colour, marker = (canvas.INK, "") if content else next(styles)
            model = "content only" if content else variant_title(variant).removeprefix("MemNet, ")
            axes.plot(
                [_depth(row) for row in line],
                [row.accuracy for row in line],
                color=colour,
                marker=marker,
                linewidth=2.5 if content else 1.3,
                linestyle="--" if variant.endswith("_linear") else "-",
                label=f"{model} (mean {fmean(row.accuracy for row in line):.1f})",
            )
        radius = fmean(row.high - row.low for row in rows) / 2
        axes.set_title(f"{name}: each point’s 95% interval is about ±{radius:.1f} points")
        _label(axes, rows)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def _depth(row: RowScores) -> int:
    return row.hops or 0


def _label(axes: Axes, rows: list[RowScores]) -> None:
    axes.set(xlabel="hops", ylabel="test accuracy, %", xticks=sorted(set(map(_depth, rows))))
    axes.grid(axis="y")
    if failed := [row for row in rows if row.failed_runs]:
        points = list(map(_depth, failed)), [row.accuracy for row in failed]
        axes.plot(*points, "x", color=canvas.RED, ms=11, zorder=4, label="a run learned nothing")
