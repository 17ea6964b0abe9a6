"""Which reviews count, and with what rating. All that is left out is told."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sentihop.display.wording import count
from sentihop.formats.cells import as_text
from sentihop.formats.rows import Row, RowStream
from sentihop.predict.answers import Prediction
from sentihop.predict.rows import Tally
from sentihop.reviews.findings import scales
from sentihop.reviews.findings.fillers import is_filler
from sentihop.reviews.findings.repeats import REPEATED, Repeats
from sentihop.reviews.findings.store import OTHER_LANGUAGE, Review, ReviewStore
from sentihop.text.language import REMEDY, SHOWN_LANGUAGES, LanguageCheck, other_language

DUPLICATE = "duplicated: an earlier review has the same text"
LEFT_OUT = "no count, share or test includes the {} in another language ({}) than the model's ({})"


class Intake:
    def __init__(
        self,
        store: ReviewStore,
        tally: Tally,
        rows: RowStream,
        texts: Sequence[str],
        rating: str | None,
        language: str,
    ) -> None:
        """`texts` and `rating` are columns, and `language` is the model's."""
        self.store, self.tally, self.rating, self.language = store, tally, rating, language
        self._repeats = Repeats(rows.columns, texts)
        self._languages = Counter[str]()
        tally.unit = rows.unit
        tally.languages = LanguageCheck(None)  # it would warn of what is left out here

    def screened(self, row: Row) -> Row:
        """One that must not count has a reason in place of its text, as an empty one has."""
        if not row.text:
            return row
        if self.store.has_met(self._repeats.keys(row)):
            reason = REPEATED
        elif other := self._other_language(row.text):
            self._languages[other] += 1
            reason = OTHER_LANGUAGE
        else:
            return row
        return row._replace(text="", example=None, reason=reason)

    def add(self, review: Review, answer: Prediction) -> None:
        row = review.row
        cell = row.cells.get(self.rating) if self.rating and row.text else None
        if self.store.add(review, scales.rating_of(as_text(cell))):
            self.tally.remark(DUPLICATE, row.line)
        self.tally.add([(row, answer)])

    def finish(self) -> tuple[list[str], bool]:
        """After the last review: notes, and whether the column of ratings held any."""
        notes, is_rated = self._rate(self.rating) if self.rating else ([], False)
        if self._languages:
            codes = ", ".join(code for code, _ in self._languages.most_common(SHOWN_LANGUAGES))
            reviews = count(self._languages.total(), "review")
            notes.insert(0, f"{LEFT_OUT.format(reviews, codes, self.language)}. {REMEDY}")
        return notes, is_rated

    def _other_language(self, text: str) -> str | None:
        """`_languages` holds those of the earlier reviews."""
        return None if is_filler(text) else other_language(text, self.language, self._languages)

    def _rate(self, column: str) -> tuple[list[str], bool]:
        """Only the whole column shows its scale."""
        database, notes = self.store.database, list[str]()
        query = "SELECT id, rating, top FROM reviews WHERE rating IS NOT NULL"
        numbers, values, tops = np.fromiter(database.execute(query), (float, 3)).T  # NULL is NaN
        if len(numbers):
            stars, notes = scales.on_one_scale(column, values, tops)
            if stars is None:
                return notes, False
            pairs = zip(stars.tolist(), numbers.tolist(), strict=True)
            database.executemany("UPDATE reviews SET stars = ? WHERE id = ?", pairs)
        for (line,) in database.execute("SELECT line FROM reviews WHERE is_read AND stars IS NULL"):
            self.tally.remark(scales.UNREADABLE.format(column), line)
        return notes, bool(len(numbers))
