"""Jinja's settings, for the `templates/` of every package."""

from functools import cache, partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template


@cache
def load_template(package: str, name: str, **options: Any) -> Template:
    """The options are Jinja's, and say how this kind of page escapes what it prints."""
    layout: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True} | options
    loader = PackageLoader(f"sentihop.{package}")
    return Environment(loader=loader, undefined=StrictUndefined, **layout).get_template(name)


def load_page(package: str, name: str) -> Template:
    """An HTML page. It escapes what it prints, and can `{% include shared("search.js") %}`."""
    page = load_template(package, name, autoescape=True)
    page.globals["shared"] = partial(load_template, "display")
    return page
