"""Telling one review that a file holds twice from two people who wrote the same."""

import re
from collections.abc import Sequence
from hashlib import blake2b

from sentihop.formats.cells import as_text
from sentihop.formats.columns import key_of
from sentihop.formats.rows import Row
from sentihop.reviews.findings.reading import dates
from sentihop.reviews.model.windows import UNSPACED
from sentihop.text.cleaning import text_key

# The fewest words that two people do not write alike: at all, in rows that are the same in every
# cell, and in such rows with a day or a writer's name.
NEVER_ALIKE, SAME_ROW, SAME_DAY = 20, 8, 4
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")  # without spaces, about two characters
_REVIEW_ID = re.compile(
    r"(?:review|comment|response|respondent|feedback|recommendation|submission|tweet|ticket)"
    r"(?:id|uuid|url|link|number)|permalink"
)
_ANY_ID = re.compile(r"(?:uu|gu|post|reviews)?id")  # in some exports, it is the product's
_WRITER = re.compile(
    r"(?:reviews?)?(?:author|user|reviewer|customer|profile)(?:name|id|title)?|email"
)
_NOBODY = re.compile(r"anon(?:ymous)?|guest|(?:a )?(?:\w+ )?(?:user|customer|member)", re.I)
_OF_THE_EXPORT = re.compile(
    r"unnamed0|column1|index|row|rownumber|(?:s|sl|sr)?no|"
    r".*(?:scrap|crawl|fetch|export|download|collect|retriev)(?:ed?|ing)?(?:at|on|date|time.*)?"
)
_TIME_OF_DAY = re.compile(r"[T ](?!00:00)\d\d?:\d\d|^1\d{9}(?<!00)$|^1\d{12}(?<!00000)$")


class Repeats:
    def __init__(self, columns: Sequence[str], texts: Sequence[str]) -> None:
        """`texts` are the columns that the reviews are read from."""
        self.others = [
            name
            for name in columns
            if name not in texts and not _OF_THE_EXPORT.fullmatch(key_of(name))
        ]
        self.review_ids, self.any_ids, self.writers = (
            [name for name in self.others if pattern.fullmatch(key_of(name))]
            for pattern in (_REVIEW_ID, _ANY_ID, _WRITER)
        )
        self._last_text, self._last_cells = "", dict[str, str]()
        self._seen: set[bytes] = set()

    def is_repeat(self, row: Row) -> bool:
        """Whether an earlier row is the same review, which it is if they share a key."""
        text, words = text_key(row.text), len(_WORD.findall(row.text))
        cells = {name: as_text(row.cells.get(name)).strip() for name in self.others}
        self._forget_shared_ids(text, cells)
        if words >= NEVER_ALIKE:
            return self._has_seen([repr([text])])
        ids = self.review_ids + self.any_ids if words >= SAME_DAY else self.review_ids
        writers = [cells[name] for name in self.writers]
        keys = [repr([text, writers, name, cells[name]]) for name in ids if cells[name]]
        if words >= self._fewest_words(cells):
            keys.append(repr([text, cells]))
        return self._has_seen(keys)

    def is_duplicate(self, row: Row) -> bool:
        """Whether another person wrote the same text before. Ask it only if it is no repeat."""
        return self._has_seen([text_key(row.text)])

    def _has_seen(self, keys: list[str]) -> bool:
        digests = {blake2b(key.encode(), digest_size=16).digest() for key in keys}
        is_seen = not digests.isdisjoint(self._seen)
        self._seen |= digests
        return is_seen

    def _forget_shared_ids(self, text: str, cells: dict[str, str]) -> None:
        """An `id` that two different texts in a row have is their product's."""
        if text != self._last_text:
            shared = {name for name, cell in self._last_cells.items() if cell == cells[name] != ""}
            self.any_ids = [name for name in self.any_ids if name not in shared]
        self._last_text, self._last_cells = text, cells

    def _fewest_words(self, cells: dict[str, str]) -> int:
        days = [cell for cell in cells.values() if dates.is_day(cell)]
        has_writer = any(cells[n] and not _NOBODY.fullmatch(cells[n]) for n in self.writers)
        has_id = any(cells[name] for name in self.any_ids)
        if has_id or (days and has_writer) or any(map(_TIME_OF_DAY.search, days)):
            return 0
        return SAME_DAY if days or has_writer else SAME_ROW
