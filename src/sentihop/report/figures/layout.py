"""Laying a figure out so that no title is cut off, or runs into its neighbour."""

import textwrap
from collections.abc import Callable
from functools import partial

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

MARGIN = 0.1  # inches


def lay_out(figure: Figure) -> Figure:
    """Place everything for good. Matplotlib makes room for a title's height, but not its width."""
    FigureCanvasAgg(figure)
    if figure.axes and (engine := figure.get_layout_engine()):
        # A title much wider than its share would leave the first layout no room at all.
        _wrap_titles(figure, lambda axes: figure.get_figwidth() / _columns(axes))
        engine.execute(figure)
        if _wrap_titles(figure, partial(_room, figure)):
            engine.execute(figure)
    figure.set_layout_engine(None)  # or else each saving would do it again
    for legend in figure.legends:  # or else it would follow the page's edge, onto the notes
        legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
    return figure


def page_of(figure: Figure) -> Bbox:
    """The figure and any text that hangs under it, in inches."""
    bottoms = [text.get_window_extent().y0 / figure.dpi - MARGIN for text in figure.texts]
    return Bbox.from_extents(0, min([0, *bottoms]), *figure.get_size_inches())


def wrap(text: Text, inches: float) -> float:
    """Break its lines until they fit, within a word if need be. Return the inches that it grew."""
    lines, dpi = text.get_text().splitlines(), text.figure.dpi if text.figure else 1
    columns, height = max(map(len, lines), default=0), text.get_window_extent().height
    while columns > 1 and (width := text.get_window_extent().width / dpi) > inches:
        columns = max(int(columns * inches / width), 1)
        text.set_text("\n".join(textwrap.fill(line, columns) for line in lines))
    return (text.get_window_extent().height - height) / dpi


def _wrap_titles(figure: Figure, room: Callable[[Axes], float]) -> bool:
    """Say whether the figure grew to hold them."""
    added = max(wrap(_title(axes), room(axes)) for axes in figure.axes)
    rows = len({axes.get_position().y1 for axes in figure.axes})
    figure.set_figheight(figure.get_figheight() + rows * added)
    return added > 0


def _columns(axes: Axes) -> int:
    return grid.ncols if (grid := axes.get_gridspec()) else 1


def _title(axes: Axes) -> Text:
    """`axes.title` is the centred one, and ours stand on the left."""
    texts = [child for child in axes.get_children() if isinstance(child, Text)]
    return next(text for text in reversed(texts) if text.get_text() == axes.get_title("left"))


def _room(figure: Figure, axes: Axes) -> float:
    """Inches from the panel's left edge to that of the next panel, or to the figure's right."""
    own = axes.get_position()
    others = [other.get_position() for other in figure.axes]
    ends = [box.x0 for box in others if box.x0 >= own.x1 and box.y0 < own.y1 and own.y0 < box.y1]
    return (min(ends, default=1) - own.x0) * figure.get_figwidth() - MARGIN
