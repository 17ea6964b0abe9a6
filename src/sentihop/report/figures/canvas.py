"""The look that all figures share, and SVG that is the same on every run."""

import io
import re
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

WIDTH = 8.6  # inches: about the width of a page on GitHub

# Okabe and Ito's colours, which most colour-blind readers can tell apart.
BLUE, SKY, RED = "#0072b2", "#56b4e9", "#d55e00"
ORANGE, GREEN, PINK = "#e69f00", "#009e73", "#cc79a7"
INK, GREY = "#1f2328", "#6e7781"

Style = dict[str, Any]
OURS: Style = {"color": BLUE, "marker": "o", "label": "ours, with 95% interval"}
PAPER: Style = {"color": RED, "marker": "D", "markersize": 6, "label": "the paper’s figure"}
TEST_PICKED: Style = {"color": GREY, "marker": "o", "markerfacecolor": "none"}
TEST_PICKED["label"] = "ours, epoch picked on test (optimistic)"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def svg(draw: Callable[[], Figure]) -> str:
    text = io.StringIO()
    with mpl.rc_context(), warnings.catch_warnings():
        # A user's matplotlibrc must not change a committed figure.
        style.use(["default", Path(__file__).with_name("report.mplstyle")])
        # The viewer's fonts draw the text, so a glyph that ours lacks is no loss.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        draw().savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return _NOT_XML.sub(" ", text.getvalue())


def titled(title: str, height: float) -> Figure:
    figure = Figure(figsize=(WIDTH, height))
    figure.suptitle(title, x=0.012, horizontalalignment="left")
    return figure


def side_by_side(figure: Figure, panels: int, **options: Any) -> list[Axes]:
    return list(figure.subplots(1, panels, squeeze=False, **options)[0])


def add_legend(figure: Figure, panels: Sequence[Axes], columns: int = 3) -> None:
    """One legend under all panels, with each label once."""
    entries = {
        label: handle
        for axes in panels
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
