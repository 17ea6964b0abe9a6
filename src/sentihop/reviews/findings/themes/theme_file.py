"""The themes file, in which a user renames, merges and fixes themes: `name: phrase, phrase`."""

import csv
import re
from contextlib import ExitStack
from pathlib import Path

from sentihop.formats.input_file import InputFile
from sentihop.formats.readers.plain import filled
from sentihop.reviews.findings.summary import WHOLE, Summary
from sentihop.reviews.findings.themes.phrases import phrase_of

MOST_THEMES, MOST_PHRASES = 100, 20  # and three times the phrases for the whole
PLAIN_PRAISE = "great"
HEADING = """\
# Themes for `sentihop analyze --themes`. Each line is   name: phrase, phrase, ...
# Rename a theme before its colon. Give two lines the same name to merge them.
# Only (as a whole) must keep its name.
# Move a phrase to another line to fix it. A phrase that is not listed follows its like.
"""


def read_themes(path: Path) -> dict[str, str]:
    """The theme of each phrase. Names that differ only in case are one."""
    theme_of: dict[str, str] = {}
    names = {WHOLE: WHOLE}
    lines: dict[str, int] = {}
    with ExitStack() as stack:
        source = InputFile(path, None, stack)
        for number, line in filled(source.lines()):
            if line.startswith('"'):  # a spreadsheet has saved it
                line = ",".join(next(csv.reader([line.rstrip()])))
            if re.match(r"#(?!\d)", line):
                continue
            *before, listed = re.split(r"(?<!\d):|:(?!\d)", line)  # but not in a time of day
            name = " ".join(":".join(before).split())
            phrases = list(filter(None, map(phrase_of, listed.replace(";", ",").split(","))))
            if not name or not phrases:
                raise source.error(
                    f"{line[:60]!r} is not a theme with its phrases. Write it like "
                    "'staff: staff, waiter', or start the line with # to leave it out.",
                    number,
                )
            name = names.setdefault(name.casefold(), name)
            for phrase in phrases:
                if theme_of.setdefault(phrase, name) != name:
                    raise source.error(
                        f"{phrase!r} is in {name!r}, and on line {lines[phrase]} in "
                        f"{theme_of[phrase]!r}. Remove it from one of them.",
                        number,
                    )
                lines.setdefault(phrase, number)
        if WHOLE not in theme_of.values() and (name := theme_of.get(PLAIN_PRAISE, "")):
            raise source.error(
                f"{name!r} has {PLAIN_PRAISE!r}, which is said of the product as a whole. That "
                f"theme cannot be renamed: call it {WHOLE} again.",
                lines[PLAIN_PRAISE],
            )
    return theme_of


def themes_text(summary: Summary) -> str:
    """The largest themes with their commonest phrases, which is what a person can look through."""
    largest = sorted(summary.themes, key=lambda theme: -theme.reviews)[:MOST_THEMES]
    lines = [(theme.name, theme.phrases[:MOST_PHRASES]) for theme in largest]
    whole = summary.whole.phrases[: 3 * MOST_PHRASES] if summary.whole else []
    # Next month, the product may not be named after "this" often enough to be recognised.
    product = [name for name in summary.product[: 3 * MOST_PHRASES] if name not in whole]
    lines[:0] = [(WHOLE, whole), (WHOLE, product)]
    return HEADING + "".join(f"{name}: {', '.join(words)}\n" for name, words in lines if words)
