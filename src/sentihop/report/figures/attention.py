"""The paper's Tables 4 and 5, as heat maps."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sentihop.report.figures import canvas
from sentihop.report.titles import variant_title
from sentihop.scoring.scores import Attention


def heat_maps(maps: list[Attention]) -> Figure:
    """A row of panels for each model and a column for each aspect, all on one scale."""
    models = list(dict.fromkeys((shown.dataset, shown.variant) for shown in maps))
    aspects = list(dict.fromkeys(shown.aspect for shown in maps))
    figure = canvas.titled(f"Attention in “{maps[0].text}”", 0.4 + 2.4 * len(models))
    panels = figure.subplots(len(models), len(aspects), squeeze=False)
    darkest = max(float(np.max(shown.attention)) for shown in maps)
    for shown in maps:
        row, column = models.index((shown.dataset, shown.variant)), aspects.index(shown.aspect)
        _heat_map(panels[row, column], shown, darkest)
    return figure


def _heat_map(axes: Axes, shown: Attention, darkest: float) -> None:
    weights = np.array(shown.attention).T  # words × hops, as the paper sets them
    words, hops = weights.shape
    axes.pcolormesh(weights, cmap="Blues", vmin=0, vmax=darkest, edgecolors="white", linewidth=1)
    for (word, hop), weight in np.ndenumerate(weights):
        colour = "white" if weight > 0.6 * darkest else canvas.INK
        axes.text(hop + 0.5, word + 0.5, f"{weight:.2f}", ha="center", va="center", color=colour)
    axes.set_xticks(np.arange(hops) + 0.5, [f"hop {hop + 1}" for hop in range(hops)])
    axes.set_yticks(np.arange(words) + 0.5, shown.tokens)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    right = shown.label == shown.expected
    model = "Content attention" if shown.variant == "memnet" else variant_title(shown.variant)
    axes.set_title(
        f"{model}, trained on {shown.dataset}\n"
        f"“{shown.aspect}” → {shown.label}: {'right' if right else 'wrong'}",
        color=canvas.INK if right else canvas.RED,
    )
