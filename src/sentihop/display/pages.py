"""Pages that are one file and need no network. What they share is in this package's templates."""

from functools import partial

from jinja2 import Template

from sentihop.display.templating import load_template


def load_page(package: str, name: str) -> Template:
    """It escapes what it prints, and can `{% include shared("search.js") %}`."""
    page = load_template(package, name, autoescape=True)
    page.globals["shared"] = partial(load_template, "display")
    return page
