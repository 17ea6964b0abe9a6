"""Telling one review that a file holds twice from two people who wrote the same."""

import re
from collections.abc import Iterator, Sequence

from sentihop.analyze import dates
from sentihop.corpus.same_text import text_key
from sentihop.formats.columns import key_of
from sentihop.formats.rows import Row
from sentihop.formats.writers import as_text

REPEATED = "the row repeats an earlier review"
# The fewest words that two people do not write alike: at all, in rows that are the same in every
# cell, and in such rows with a day or a writer's name.
NEVER_ALIKE, SAME_ROW, SAME_DAY = 20, 8, 4
_REVIEW_ID = re.compile(
    r"(?:review|comment|response|respondent|feedback|recommendation|submission|tweet|post|ticket)"
    r"s?(?:id|uuid|url|link|number)|permalink"
)
_ANY_ID = re.compile(r"(?:uu|gu)?id")  # in some exports, it is the product's
_WRITER = re.compile(r"(?:reviews?)?(?:author|user|reviewer|customer|profile)(?:name|id)?|email")
_ROW_NUMBER = re.compile(r"unnamed0|column1|index|row|rownumber")
_TIME_OF_DAY = re.compile(r"[T ](?!00:00)\d\d?:\d\d|^1\d{9}(?<!00)$|^1\d{12}(?<!00000)$")


class Repeats:
    def __init__(self, columns: Sequence[str], texts: Sequence[str]) -> None:
        """`texts` are the columns that the reviews are read from."""
        self.others = [
            name
            for name in columns
            if name not in texts and not _ROW_NUMBER.fullmatch(key_of(name))
        ]
        self.review_ids, self.any_ids, self.writers = (
            [name for name in self.others if pattern.fullmatch(key_of(name))]
            for pattern in (_REVIEW_ID, _ANY_ID, _WRITER)
        )

    def keys(self, row: Row) -> Iterator[str]:
        """Two rows that share a key are one review."""
        text, words = text_key(row.text), len(row.text.split())
        if words >= NEVER_ALIKE:
            yield repr([text])
            return
        cells = {name: as_text(row.cells.get(name)).strip() for name in self.others}
        ids = self.review_ids + self.any_ids * (words >= SAME_DAY)
        yield from (repr([text, name, cells[name]]) for name in ids if cells[name])
        if words >= self._fewest_words(cells):
            yield repr([text, cells])

    def _fewest_words(self, cells: dict[str, str]) -> int:
        days = [cell for cell in cells.values() if dates.is_day(cell)]
        has_writer = any(cells[name] for name in self.writers)
        has_id = any(cells[name] for name in self.any_ids)
        if has_id or (days and has_writer) or any(map(_TIME_OF_DAY.search, days)):
            return 0
        return SAME_DAY if days or has_writer else SAME_ROW
