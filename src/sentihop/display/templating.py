"""Jinja's settings, for the `templates/` of every package."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template


def load_template(package: str, name: str, **options: Any) -> Template:
    """The options are Jinja's, and say how this kind of page escapes what it prints."""
    layout: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True} | options
    loader = PackageLoader(f"sentihop.{package}")
    return Environment(loader=loader, undefined=StrictUndefined, **layout).get_template(name)
