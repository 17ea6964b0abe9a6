"""The templates of `templates/`, with the settings that all pages share."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template


def load_template(name: str, **options: Any) -> Template:
    """The options are Jinja's, and say how this kind of page escapes what it prints."""
    environment = Environment(
        loader=PackageLoader("sentihop.reporting"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **options,
    )
    return environment.get_template(name)
