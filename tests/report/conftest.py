import pytest
from matplotlib.text import Text

from sentihop.report.figures import canvas


@pytest.fixture
def figures_as_text(monkeypatch):
    """A figure's SVG holds only its texts, since laying out and saving are most of the cost."""

    def files(name, draw):
        texts = (text.get_text() for text in draw().findobj(Text))
        return {f"{name}.svg": "\n".join(texts).encode()}

    monkeypatch.setattr(canvas, "files", files)
