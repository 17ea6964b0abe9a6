"""Small copies of the figures' font, from which a PDF takes its glyphs quickly.

Matplotlib reads all 6,000 glyphs of DejaVu Sans, with their tables, up to four times for each PDF.
That would cost as much as drawing the figures.
"""

import atexit
import shutil
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from fontTools import subset
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontProperties, findfont, fontManager
from matplotlib.text import Text

WHOLE, SMALL = "DejaVu Sans", "sentihop's part of DejaVu Sans"
COMMON = "".join(map(chr, range(32, 127))) + "’“”−–±†→"


def use_small_fonts(figure: Figure) -> None:
    """Any other character still comes from the whole font."""
    _register()
    for text in figure.findobj(Text):
        text.set_fontfamily([SMALL, WHOLE])


@cache
def _register() -> None:
    folder = Path(mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    options = subset.Options(glyph_names=True, hinting=False, legacy_kern=True)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "MATH", "FFTM"]
    for weight in ("normal", "bold"):
        path = str(folder / f"{weight}.ttf")
        whole = findfont(FontProperties(family=[WHOLE], weight=weight))
        with subset.load_font(whole, options) as font:
            subsetter = subset.Subsetter(options)
            subsetter.populate(text=COMMON)
            subsetter.subset(font)
            font.save(path)
        fontManager.ttflist.append(FontEntry(path, name=SMALL, weight=weight, size="scalable"))
