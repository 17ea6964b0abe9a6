"""The report's figures, as SVG and PDF."""

from collections.abc import Callable
from functools import partial

from matplotlib.figure import Figure

from sentihop.report.figures import accuracy, attention, canvas, gap, sweeps
from sentihop.report.page import Report, figure_name


def drawings(report: Report) -> dict[str, Callable[[], Figure]]:
    """Every figure that has something to show, by its name."""
    wanted: dict[str, tuple[Callable[..., Figure], object]] = {
        "accuracy": (accuracy.by_model, report.rows(report.studied())),
        "hops": (sweeps.hops, report.sweep("hops")),
        "gap": (gap.waterfall, report.gaps),
        "location": (sweeps.location, report.figure_2),
        "attention": (attention.heat_maps, report.of_papers().attention),
        "slices": (accuracy.by_slice, report.analysed),
        "cnn_grid": (accuracy.by_setting, report.sweep("cnn_grid")),
    }
    for name, rows in report.rows(report.users_datasets).items():
        wanted[figure_name(name)] = (accuracy.by_validation, rows)
    return {name: partial(draw, data) for name, (draw, data) in wanted.items() if data}


def draw_all(report: Report) -> dict[str, bytes]:
    """Both files of each, by their names."""
    pairs = (canvas.files(name, draw) for name, draw in drawings(report).items())
    return {file: content for pair in pairs for file, content in pair.items()}
