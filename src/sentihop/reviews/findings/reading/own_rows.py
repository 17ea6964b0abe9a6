"""Noticing that the input is an output of `analyze`, in which a review has many rows."""

import re
from collections.abc import Iterable
from pathlib import Path
from string import digits
from zipfile import ZipFile

from sentihop.core.errors import SentihopError
from sentihop.formats.columns import key_of
from sentihop.formats.writing.earlier_outputs import HEAD

# Columns that no export has together. They still tell once a user has removed or sorted others.
SIGNS = (
    {"aspect", "start", "end", "predicted_label"},  # -o
    {"aspect", "theme", "predicted_label"},
    {"aspect", "start", "end", "label", "probabilities"},  # --json
    {"aspect", "theme", "label", "probability", "sentence"},  # the tables of the workbook
    {"theme", "phrases", "example", "rank"},
    {"theme", "phrases", "example", "problem"},
    {"theme", "phrases", "example", "request"},
    {"aspect", "label", "wrong", "sureness"},  # --unsure
)
SHEETS = {b"themes", b"groups", b"opinions"}
_SHEET = re.compile(rb'<sheet [^>]*name="(.*?)"')


class OwnRows(SentihopError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} is an output of sentihop, with a row for each opinion or theme and not for "
            "each review, so its counts would be wrong. Give the original reviews instead: the "
            "cache makes a second run quick. If you have only these rows, keep one for each "
            "review, and delete the columns that sentihop added."
        )


def refuse_own_columns(columns: Iterable[str], name: str) -> None:
    """A column has a number after its name if the reviews had one of that name already."""
    keys = {key_of(column).rstrip(digits) for column in columns}
    if any(keys.issuperset(map(key_of, signs)) for signs in SIGNS):
        raise OwnRows(name)


def refuse_own_workbook(path: Path) -> None:
    """For a file that could not be opened, as when several of its sheets hold text."""
    try:
        with ZipFile(path) as book, book.open("xl/workbook.xml") as listing:
            sheets = set(_SHEET.findall(listing.read(HEAD)))
    except Exception:  # the reader's own error says best what is wrong with the file
        return
    if sheets >= SHEETS:
        raise OwnRows(str(path)) from None
