"""Keeping a spreadsheet from running a cell of a CSV file as a formula."""

import re

# A cell is run if it starts with one of these signs, even after white space, and is no number.
_FORMULA = re.compile(r"\s*[=+\-@].", re.DOTALL)
_NUMBER = re.compile(r"\s*[+-][\d.,]+(?:[eE][+-]?\d+)?%?\s*")


def inert(text: str) -> str:
    """An apostrophe goes before a would-be formula, and makes it text."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
