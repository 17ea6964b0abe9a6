"""The one way from rows to findings: read, find opinions, group them into themes, and count."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from sentihop.core.progress import progress
from sentihop.formats.rows import RowStream
from sentihop.formats.temporary import replayable
from sentihop.predict.answers import Prediction
from sentihop.predict.queries import batches, unscored
from sentihop.predict.rows import Tally, given_text
from sentihop.reviews.findings.counts.counting import summarise
from sentihop.reviews.findings.opinions.finder import Finder
from sentihop.reviews.findings.opinions.headings import under_heading
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.findings.reading.intake import Intake, ReviewTable
from sentihop.reviews.findings.review import Mention, Review
from sentihop.reviews.findings.store import ReviewStore
from sentihop.reviews.findings.summary import Outcome, Summary
from sentihop.reviews.findings.themes.grouping import Place, Themes
from sentihop.reviews.findings.themes.product import Hints

DUPLICATE = "duplicated: an earlier review has the same text"


class Analysis(NamedTuple):
    rows: RowStream  # read to its end
    columns: Columns  # as the rows spell them
    finder: Finder
    table: ReviewTable
    store: ReviewStore
    themes: Themes
    summary: Summary

    def place_of(self, mention: Mention) -> Place:
        return self.themes.place(mention.topic())


@contextmanager
def analysis_of(
    finder: Finder, rows: RowStream, columns: Columns, tally: Tally, hints: Hints
) -> Iterator[Analysis]:
    """A fault in the rows shows before the model runs."""
    finder.check(hints)
    tally.notes += finder.notes
    intake = Intake(rows, columns, finder.languages, tally)
    with (
        replayable(progress(intake, "reading", "reviews")) as reviews,
        closing(ReviewStore(finder.labels)) as store,
    ):
        table, columns = intake.table(), intake.columns
        with progress(None, "", "reviews", total=intake.size, smoothing=0) as bar:
            for batch in batches(reviews(), lambda r: given_text(r.row, rows), finder.batch_size):
                for review in _with_opinions(batch, finder):
                    store.add(review)
                    if review.is_duplicate:
                        tally.remark(DUPLICATE, review.row.line)
                    tally.add(review.row, first_answer(review, rows, finder))
                bar.update(len(batch))
        hints = hints._replace(groups=table.values)
        themes = finder.themes(store.topics, store.text_of, intake.size, hints)
        summary = summarise(store, table, themes, columns.keep)
        yield Analysis(rows, columns, finder, table, store, themes, summary)


def first_answer(review: Review, rows: RowStream, finder: Finder) -> Prediction:
    """The review's first opinion, or else the reason why it has none."""
    if review.mentions:
        return review.mentions[0].prediction
    reason = finder.nothing_found if review.row.text else review.row.reason
    return unscored(given_text(review.row, rows), None, reason)


def _with_opinions(reviews: list[Review], finder: Finder) -> Iterator[Review]:
    """The model reads each of a review's columns alone."""
    texts = [review.row.text[part.start : part.end] for review in reviews for part in review.parts]
    answers = zip(texts, finder.find(texts), strict=True)
    for review in reviews:
        mentions = [
            mention._replace(part=part)
            for part in review.parts
            for mention in under_heading(*next(answers), part.verdict, finder)
        ]
        outcome = Outcome.WITH_OPINIONS if mentions else review.outcome
        yield review._replace(mentions=mentions, outcome=outcome)
