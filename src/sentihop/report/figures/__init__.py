"""The report's figures, as SVG."""

from collections.abc import Callable
from functools import partial

from matplotlib.figure import Figure

from sentihop.report.figures import accuracy, attention, sweeps
from sentihop.report.figures.canvas import svg
from sentihop.report.page import Report, own_figure


def draw_all(report: Report) -> dict[str, str]:
    """Every figure that has something to show, by its file's name."""
    wanted: dict[str, tuple[Callable[..., Figure], object]] = {
        "accuracy.svg": (accuracy.by_model, report.headline(report.studied())),
        "hops.svg": (sweeps.hops, report.sweep("hops")),
        "location.svg": (sweeps.location, report.figure_2),
        "attention.svg": (attention.heat_maps, report.attention),
        "slices.svg": (accuracy.by_slice, report.analysed),
        "cnn_grid.svg": (accuracy.by_setting, report.sweep("cnn_grid")),
    }
    for name, rows in report.headline(report.own).items():
        wanted[own_figure(name)] = (accuracy.by_validation, rows)
    return {name: svg(partial(draw, data)) for name, (draw, data) in wanted.items() if data}
