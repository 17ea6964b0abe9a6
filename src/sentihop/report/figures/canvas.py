"""The look that all figures share, and SVG and PDF that are the same on every run."""

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sentihop.report.figures.fonts import use_small_fonts
from sentihop.report.figures.layout import MARGIN, lay_out, page_of, wrap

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

_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")
_NOT_XML = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))


def files(name: str, draw: Callable[[], Figure]) -> dict[str, bytes]:
    """NAME.svg and NAME.pdf. Both come from one layout, which is most of the cost."""
    svg, pdf = io.BytesIO(), io.BytesIO()
    with house_style():
        figure = lay_out(draw())
        save = partial(figure.savefig, bbox_inches=page_of(figure))
        save(svg, format="svg", metadata={"Date": None, "Creator": None})
        use_small_fonts(figure)
        save(pdf, format="pdf", metadata=dict.fromkeys(["CreationDate", "Creator", "Producer"]))
    return {f"{name}.svg": svg.getvalue().translate(_NOT_XML), f"{name}.pdf": pdf.getvalue()}


@contextmanager
def house_style() -> Iterator[None]:
    with mpl.rc_context(), warnings.catch_warnings():
        # A user's matplotlibrc must not change a committed figure.
        style.use(["default", Path(__file__).with_name("report.mplstyle")])
        # The viewer's fonts draw an SVG's text. A PDF shows a box for a glyph that ours lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def titled(title: str, height: float) -> Figure:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    heading = figure.suptitle(title, x=MARGIN / WIDTH, horizontalalignment="left")
    figure.set_figheight(height + wrap(heading, WIDTH - 2 * MARGIN))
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


def add_notes(figure: Figure, notes: Sequence[str]) -> None:
    """They hang under the figure, whose page grows to hold them."""
    if notes:
        text = figure.text(MARGIN / WIDTH, 0, "\n".join(notes), size=8, color=GREY, va="top")
        wrap(text, WIDTH - 2 * MARGIN)
