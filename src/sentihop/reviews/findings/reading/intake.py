"""Which reviews count, in which groups and with how many stars. All that is left out is told."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sentihop.display.wording import count
from sentihop.formats.cells import NO_TEXT, as_text
from sentihop.formats.rows import Row, RowStream
from sentihop.predict.languages import LanguageCheck, Languages, commonest_codes
from sentihop.predict.rows import Tally
from sentihop.reviews.findings.differences import Grouping
from sentihop.reviews.findings.reading import scales
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.findings.reading.fillers import is_filler
from sentihop.reviews.findings.reading.groups import grouped
from sentihop.reviews.findings.reading.own_rows import refuse_own_columns
from sentihop.reviews.findings.reading.parts import joined
from sentihop.reviews.findings.reading.repeats import Repeats
from sentihop.reviews.findings.reading.values import GroupColumn
from sentihop.reviews.findings.review import Review
from sentihop.reviews.findings.summary import Cell, Outcome

REPEATED = "the row repeats an earlier review"
OTHER_LANGUAGE = "the text is in another language than the model's"
LEFT_OUT = "no count, share or test includes the {} in another language ({}) than the model's ({})"
_OUTCOMES: dict[str | None, Outcome] = {
    NO_TEXT: Outcome.EMPTY,
    OTHER_LANGUAGE: Outcome.OTHER_LANGUAGE,
    REPEATED: Outcome.REPEATED,
}


class ReviewTable(NamedTuple):
    """What only a whole column can tell of the reviews. The arrays go by `Review.number`."""

    groupings: list[Grouping]
    cells: list[Cell]
    cell_of: np.ndarray
    lengths: np.ndarray  # in characters
    stars: np.ndarray  # NaN where a review has no rating
    rating: str | None  # the column that the stars are from
    unit: str  # what a review's line counts in its file
    notes: list[str]
    values: list[str]  # of the columns of `--by`, also those too rare for a group


class Intake:
    """Iterate over it, once, for the reviews. Then ask for their `table`."""

    def __init__(
        self, rows: RowStream, columns: Columns, languages: Languages, tally: Tally
    ) -> None:
        """`languages` are the model's."""
        refuse_own_columns(rows.columns, "The table")  # a file was refused as it was opened
        self.rows, self.columns = rows, columns.found_in(rows)
        self.languages, self.tally = languages, tally
        self.size = 0  # the rows so far, whether they count or not
        self._verdicts = self.columns.verdicts(rows)
        self._repeats = Repeats(rows.columns, list(self._verdicts))
        self._by = [GroupColumn(name) for name in self.columns.by]
        self._ratings: list[tuple[int, float, float]] = []  # line, value and top
        self._lengths: list[int] = []
        self._languages = Counter[str]()  # of the reviews left out. They are the likelier ones.
        tally.unit = rows.unit
        tally.languages = LanguageCheck(None)  # it would warn of what is left out here

    def __iter__(self) -> Iterator[Review]:
        for row, parts in (joined(row, self._verdicts, self.columns.title) for row in self.rows):
            self.size += 1
            if reason := self._why_left_out(row) if row.text else row.reason:
                left_out = row._replace(text="", example=None, reason=reason)
                yield Review(left_out, _OUTCOMES.get(reason, Outcome.UNREADABLE))
                continue
            for column in self._by:
                column.add(row)
            self._lengths.append(len(row.text))
            cell = row.cells.get(self.columns.rating) if self.columns.rating else None
            self._ratings.append((row.line, *scales.rating_of(as_text(cell))))
            number, is_duplicate = len(self._ratings) - 1, self._repeats.is_duplicate(row)
            yield Review(row, Outcome.WITHOUT_OPINIONS, number, parts, is_duplicate)

    def table(self) -> ReviewTable:
        stars, notes = self._stars()
        rating = self.columns.rating if not np.isnan(stars).all() else None
        self.tally.notes += self.columns.notes(self.rows, is_rated=bool(rating))
        if self._languages:
            codes = commonest_codes(self._languages)
            reviews = count(self._languages.total(), "review")
            remedy = self.languages.remedy(self._languages)
            notes.insert(0, f"{LEFT_OUT.format(reviews, codes, self.languages)}. {remedy}")
        groupings, places, remarks = grouped(self._by, len(stars), self.columns.period)
        notes += remarks
        unique, cell_of, sizes = np.unique(places, axis=0, return_inverse=True, return_counts=True)
        cells = list(map(Cell, map(tuple, unique.tolist()), sizes.tolist()))
        by_review = cell_of.ravel(), np.array(self._lengths, int), stars
        values = sorted({value for column in self._by for value in column.values})
        return ReviewTable(groupings, cells, *by_review, rating, self.rows.unit, notes, values)

    def _why_left_out(self, row: Row) -> str | None:
        if self._repeats.is_repeat(row):
            return REPEATED
        other = not is_filler(row.text) and self.languages.other(row.text, self._languages)
        if other:
            self._languages[other] += 1
        return OTHER_LANGUAGE if other else None

    def _stars(self) -> tuple[np.ndarray, list[str]]:
        """The stars of each review, and notes. Only the whole column shows its scale."""
        lines, stars, tops = np.array(self._ratings, float).reshape(-1, 3).T
        column, is_rated, notes = self.columns.rating, ~np.isnan(stars), list[str]()
        if not column:
            return stars, notes
        if is_rated.any():
            scaled, notes = scales.on_one_scale(column, stars[is_rated], tops[is_rated])
            if scaled is None:
                return np.full_like(stars, np.nan), notes
            stars[is_rated] = scaled
        for line in lines[np.isnan(stars)]:
            self.tally.remark(scales.UNREADABLE.format(column), int(line))
        return stars, notes
