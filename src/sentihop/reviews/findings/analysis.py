"""The one way from rows to findings: the model reads each review, then themes are found."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from sentihop.core.errors import SentihopError
from sentihop.core.progress import progress
from sentihop.display.wording import listed as in_words
from sentihop.formats.columns import column_named
from sentihop.formats.rows import RowStream
from sentihop.predict.answers import Prediction
from sentihop.predict.queries import batches, unscored
from sentihop.predict.rows import Tally, given_text
from sentihop.reviews.findings import scales, titles
from sentihop.reviews.findings.counting import summarise
from sentihop.reviews.findings.headings import verdict_of
from sentihop.reviews.findings.intake import Intake
from sentihop.reviews.findings.opinions.finder import Finder
from sentihop.reviews.findings.parts import joined, reviews_of
from sentihop.reviews.findings.store import Review, ReviewStore
from sentihop.reviews.findings.summary import Summary
from sentihop.reviews.findings.themes import Themes

MOST_BY = 2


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
        texts = [name for name in texts if name != title]
        rating = scales.rating_column(self.rating, [name for name in others if name not in texts])
        return Columns(by, rating, keep, title, texts)

    def verdicts(self, rows: RowStream) -> dict[str, str | None]:
        """The columns that are each read alone, with what their headings say."""
        verdicts = {
            name: verdict_of(name) or verdict_of(str(rows.questions.get(name, "")))
            for name in (rows.roles["text"], *self.texts)
        }
        is_plain = list(verdicts.values()) == [None]  # then the title joins the text's cell
        return verdicts if is_plain or not self.title else {self.title: None} | verdicts


@dataclass(frozen=True)
class Analysis:
    summary: Summary
    store: ReviewStore
    themes: Themes
    columns: Columns
    rows: RowStream  # read to its end
    finder: Finder

    @cached_property
    def has_parts(self) -> bool:
        """Whether an opinion can stand in any of several columns."""
        return len(self.columns.verdicts(self.rows)) > 1

    def answers(self, review: Review) -> list[Prediction]:
        return _answers(review, self.rows, self.finder)


@contextmanager
def analysis_of(
    finder: Finder,
    rows: RowStream,
    columns: Columns,
    tally: Tally,
    listed: Mapping[str, str] | None = None,
    expected: int | None = None,
) -> Iterator[Analysis]:
    """`listed` is what a themes file says. With the `expected` rows, progress has the time left."""
    looks_for_rating, columns = columns.rating is None, columns.found_in(rows)
    if columns.title and columns.title not in columns.verdicts(rows):
        rows = titles.with_titles(rows, columns.title)
    try:
        with closing(ReviewStore(finder.labels, columns.by)) as store:
            texts = list(columns.verdicts(rows))
            intake = Intake(store, tally, rows, texts, columns.rating, finder.language)
            _read(finder, rows, columns, intake, expected)
            notes, is_rated = intake.finish()
            columns = columns if is_rated else replace(columns, rating=None)
            tally.notes += _columns_read(rows, columns, looks_for_rating and not intake.rating)
            themes = finder.themes(store.said, tally.rows, listed or {})
            summary = summarise(store, themes, columns.rating, columns.keep)
            summary.notes[:0], summary.unit = notes, rows.unit
            yield Analysis(summary, store, themes, columns, rows, finder)
    except sqlite3.OperationalError as error:
        raise SentihopError(
            f"The summary's temporary file cannot be written: {error}. "
            "Set TMPDIR to a folder with about ten times as much room as the reviews take."
        ) from None


def _read(
    finder: Finder, rows: RowStream, columns: Columns, intake: Intake, expected: int | None
) -> None:
    verdicts, most = columns.verdicts(rows), finder.batch_size
    whole = (joined(row, list(verdicts), columns.title) for row in rows)
    screened = ((intake.screened(row), parts) for row, parts in whole)
    with progress(None, "", "reviews", total=expected, smoothing=0) as bar:
        for batch in batches(screened, lambda pair: given_text(pair[0], rows), most):
            for review in reviews_of(batch, finder, verdicts):
                intake.add(review, _answers(review, rows, finder)[0])
            bar.update(len(batch))


def _columns_read(rows: RowStream, columns: Columns, lacks_rating: bool) -> list[str]:
    """Notes that say which they are, and name others that the user may want read."""
    texts = [rows.roles["text"], *columns.texts]
    read = [f"the text from {in_words(map(repr, texts))}"]
    for role, name in (("titles", columns.title), ("ratings", columns.rating)):
        read += [f"the {role} from {name!r}"] * bool(name)
    unread = [name for name in rows.columns if name not in (*texts, *columns.by, columns.title)]
    is_obvious = len(rows.columns) == 1 and " " not in texts[0]  # else it may be a first review
    return [
        *([] if columns.title else titles.unread_titles(unread)),
        *(scales.unused_ratings(unread) if lacks_rating else []),
        *[f"read {', '.join(read)}"] * (not is_obvious),
    ]


def _answers(review: Review, rows: RowStream, finder: Finder) -> list[Prediction]:
    """One for each opinion, or else one with the reason why there is none."""
    if review.mentions:
        return [mention.prediction for mention in review.mentions]
    reason = finder.nothing_found
    return [
        unscored(
            given_text(review.row, rows), None, reason if review.row.text else review.row.reason
        )
    ]
