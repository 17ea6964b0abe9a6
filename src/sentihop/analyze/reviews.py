"""The one way from rows to findings: the model reads each review, then themes are found."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

from sentihop.analyze import ratings, titles
from sentihop.analyze.analyzer import Analyzer
from sentihop.analyze.counting import summarise
from sentihop.analyze.store import Review, ReviewStore
from sentihop.analyze.summary import NO_OPINION, NONE_FOUND, Summary
from sentihop.analyze.themes import Themes, find_themes
from sentihop.answers import Prediction
from sentihop.core.errors import SentihopError
from sentihop.core.progress import progress
from sentihop.formats.columns import column_named
from sentihop.formats.rows import RowStream
from sentihop.formats.writers import as_text
from sentihop.predict.queries import batches, unscored
from sentihop.predict.rows import Tally, given_text

DUPLICATE = "duplicated: an earlier review has the same text"
MOST_BY = 2
SLOW_BATCH = 256  # reviews. A transformer takes seconds for them, and progress must show.


@dataclass(frozen=True)
class Columns:
    """What a user asks of the columns beside the text."""

    by: Sequence[str] = ()
    rating: str | None = None  # None looks for a usual name, and "" means that there is none
    keep: Sequence[str] = ()
    title: str | None = None
    texts: Sequence[str] = ()  # the text columns beyond the one that the rows were opened with

    def found_in(self, rows: RowStream) -> "Columns":
        """As the file spells them."""
        others = [name for name in rows.columns if name != rows.roles["text"]]
        by, keep = (
            list(dict.fromkeys(column_named(name, others, option) for name in names))
            for option, names in (("--by", self.by), ("--keep", self.keep))
        )
        if len(by) > MOST_BY:
            raise SentihopError(f"--by names {len(by)} columns. Name one, or a date and one more.")
        title = column_named(self.title, others, "--title") if self.title else None
        texts = [column_named(name, rows.columns, "--text-column") for name in self.texts]
        texts = [name for name in dict.fromkeys(texts) if name in others]
        return Columns(by, ratings.rating_column(self.rating, others), keep, title, texts)


@dataclass(frozen=True)
class Analysis:
    summary: Summary
    store: ReviewStore
    themes: Themes
    columns: Columns
    rows: RowStream  # read to its end
    finds_words: bool  # the model gives opinion words, as `general` does

    def answers(self, review: Review) -> list[Prediction]:
        return _answers(review, self.rows, self.finds_words)


@contextmanager
def analysis_of(
    analyzer: Analyzer,
    rows: RowStream,
    columns: Columns,
    tally: Tally,
    listed: Mapping[str, str] | None = None,
    expected: int | None = None,
) -> Iterator[Analysis]:
    """`listed` is what a themes file says. With the `expected` rows, progress has the time left."""
    columns = columns.found_in(rows)
    if columns.title:
        rows = titles.with_titles(rows, columns.title)
    else:
        used = {rows.roles["text"], *columns.by}
        tally.notes += titles.unread_titles([name for name in rows.columns if name not in used])
    try:
        with closing(ReviewStore(analyzer.scorer.config.labels, columns.by)) as store:
            _read(analyzer, rows, columns, store, tally, expected)
            themes = find_themes(store.said, tally.rows, analyzer.embed, listed)
            summary = summarise(store, themes, columns.rating, columns.keep)
            yield Analysis(summary, store, themes, columns, rows, analyzer.embed is not None)
    except sqlite3.OperationalError as error:
        raise SentihopError(
            f"The summary's temporary file cannot be written: {error}. "
            "Set TMPDIR to a folder with about ten times as much room as the reviews take."
        ) from None


def _read(
    analyzer: Analyzer,
    rows: RowStream,
    columns: Columns,
    store: ReviewStore,
    tally: Tally,
    expected: int | None,
) -> None:
    tally.unit = rows.unit
    most = SLOW_BATCH if analyzer.embed else None
    with progress(None, "", "reviews", total=expected, smoothing=0) as bar:
        for batch in batches(rows, lambda row: given_text(row, rows), most):
            found = analyzer.analyze([row.text for row in batch])
            for row, mentions in zip(batch, found, strict=True):
                review = Review(row, mentions)
                cell = as_text(row.cells.get(columns.rating)).strip() if columns.rating else ""
                if (stars := ratings.stars_of(cell)) is None and columns.rating and row.text:
                    tally.remark(ratings.UNREADABLE.format(columns.rating), row.line)
                if store.add(review, stars):
                    tally.remark(DUPLICATE, row.line)
                tally.add([(row, _answers(review, rows, analyzer.embed is not None)[0])])
            bar.update(len(batch))


def _answers(review: Review, rows: RowStream, finds_words: bool) -> list[Prediction]:
    """One for each opinion, or else one with the reason why there is none."""
    if review.mentions:
        return [mention.prediction for mention in review.mentions]
    reason = NO_OPINION if finds_words else NONE_FOUND
    return [
        unscored(
            given_text(review.row, rows), None, reason if review.row.text else review.row.reason
        )
    ]
