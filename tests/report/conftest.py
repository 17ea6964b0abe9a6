import pytest
from matplotlib.text import Text

from sentihop.report import explorer
from sentihop.report.figures import canvas
from tests.report.explored import REPORT, SVG, datasets


@pytest.fixture
def figures_as_text(monkeypatch):
    """A figure's SVG holds only its texts, since laying out and saving are most of the cost."""

    def files(name, draw):
        texts = (text.get_text() for text in draw().findobj(Text))
        return {f"{name}.svg": "\n".join(texts).encode()}

    monkeypatch.setattr(canvas, "files", files)


@pytest.fixture(scope="module")
def tab(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("explorer") / "explore.html"
    path.write_text(explorer.page(REPORT, {"figures/a b.svg": SVG}, datasets()), encoding="utf-8")
    return browser.new_page(), path.as_uri()


@pytest.fixture
def page(tab):
    """The error browser, freshly loaded. It must raise no error and ask for no other file."""
    page, address = tab
    faults = []
    page.set_viewport_size({"width": 1000, "height": 700})
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "request", lambda request: request.url.startswith(address) or faults.append(request.url)
    )
    page.goto("about:blank")
    page.goto(f"{address}#errors")
    yield page
    assert faults == []
