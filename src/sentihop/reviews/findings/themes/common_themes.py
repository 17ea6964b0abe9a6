"""The list of what reviews of many products and services talk about."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from sentihop.reviews.findings.summary import WHOLE
from sentihop.reviews.findings.themes.phrases import runs_in
from sentihop.reviews.findings.themes.theme_file import read_themes

PRODUCT, BRAND, PERSON = "(the product)", "(a brand)", "(a person)"  # lines that are no themes
OF_THE_WHOLE = (PRODUCT, BRAND, WHOLE)


@cache
def common_lines() -> dict[str, str]:
    """The line of each phrase: `theme`, or `theme > problem`."""
    return read_themes(Path(__file__).with_suffix(".txt"))


@cache
def listed_themes() -> dict[str, str]:
    return {phrase: theme_of_line(line) for phrase, line in common_lines().items()}


@cache
def listed_problems() -> dict[str, str]:
    return {p: line.partition(" > ")[2] for p, line in common_lines().items() if " > " in line}


@cache
def glossary() -> dict[str, str]:
    """The English for phrases of other languages: for listed ones, and for further things."""
    return read_themes(Path(__file__).with_name("glossary.txt"))


def entries_in(phrase: str, listed: Mapping[str, str]) -> set[str]:
    """Those whose phrases it contains, apart from such as say little: "good", "no" or "it"."""
    runs = runs_in(phrase, listed)
    return {listed[run] for run in runs if not listed_themes()[run].startswith("(")}


def theme_of_line(line: str) -> str:
    return line.partition(" > ")[0]
