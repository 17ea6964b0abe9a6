"""The opinions that stand for each theme, within a budget of characters."""

import sqlite3
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from sentihop.formats.cells import as_text
from sentihop.reviews.findings.review import Review
from sentihop.reviews.findings.sharing.presenting import presentable_quote
from sentihop.reviews.findings.store import SQL, ReviewStore
from sentihop.reviews.findings.summary import Problem, Quote, Theme

QUOTES_A_CELL, QUOTE_CHARACTERS = 200, 6_000_000  # for each theme, label and cell; and in all
# In characters. Of a longer review, a quote has its sentence and a margin.
WHOLE_REVIEW, MARGIN, CELL_CHARACTERS = 1500, 200, 200
SPARE = 300  # characters more that are masked before a cut, so that no half of an address stays
OVERHEAD = 40  # what a quote's figures count for
ROWS_AT_ONCE = 15_000
CANDIDATES = 10  # for a problem's quote, of which other problems may have taken some


def add_quotes(
    store: ReviewStore, themes: Sequence[Theme], problems: Sequence[Problem], keep: Sequence[str]
) -> None:
    """`themes` and `problems` are in the order of their numbers in the store's table `placed`."""
    budget, query = QUOTE_CHARACTERS, (SQL / "quotes.sql").read_text("utf-8")
    review_of, chosen = lru_cache(maxsize=32)(store.review), []

    def quote_of(review: int, number: int, cell: int, problem: int | None) -> Quote:
        quote = quote_from(review_of(review), number, cell, store.labels, keep)
        return quote if problem is None else quote._replace(problem=problems[problem].name)

    def quoted(rows: sqlite3.Cursor) -> Iterator[tuple[int, int, Quote]]:
        """In the rows' order, but made review by review, so that each is opened and masked once."""
        while some := rows.fetchmany(ROWS_AT_ONCE):
            made = {
                (review, number): (rank, theme, quote_of(review, number, cell, problem))
                for review, number, theme, cell, problem, rank in sorted(some, key=itemgetter(0))
            }
            yield from (made[row[:2]] for row in some)

    for rank, theme, quote in quoted(store.database.execute(query, [QUOTES_A_CELL])):
        budget -= OVERHEAD + len(quote.text) + sum(map(len, quote.kept.values()))
        if budget < 0:
            break
        chosen.append((rank, theme, quote))
    for _, theme, quote in sorted(chosen, key=itemgetter(0)):
        themes[theme].quotes.append(quote)
    query, taken = (SQL / "typical.sql").read_text("utf-8"), set()
    for problem, rows in groupby(store.database.execute(query, [CANDIDATES]), itemgetter(3)):
        *best, wording = min(rows, key=lambda row: row[-1] in taken)
        taken.add(wording)
        problems[problem].quote = quote_of(*best)


def quote_from(
    review: Review, number: int, cell: int, labels: list[str], keep: Sequence[str]
) -> Quote:
    """As others may read it: without contact details and markup."""
    row, mention = review.row, review.mentions[number]
    mention = mention.moved(row.text, mention.part.start)
    cells = {column: as_text(row.cells.get(column))[: CELL_CHARACTERS + SPARE] for column in keep}
    quote = Quote(
        label=labels.index(mention.prediction.label or ""),
        cell=cell,
        probability=mention.probability,
        line=row.line,
        review=review.number or 0,
        text=row.text,
        sentence=mention.excerpt,
        aspect=mention.aspect,
        opinion=mention.words,
        kept=cells,
    )
    if len(row.text) > WHOLE_REVIEW:
        quote = _cut(presentable_quote(_cut(quote, MARGIN + SPARE)), MARGIN)
    else:
        quote = presentable_quote(quote)
    kept = {column: value[:CELL_CHARACTERS] for column, value in quote.kept.items() if value}
    return quote._replace(kept=kept)


def _cut(quote: Quote, margin: int) -> Quote:
    """With only so many characters on each side of its sentence."""
    text, (first, last) = quote.text, quote.sentence
    left, right = max(0, first - margin), last + margin
    shift = (left > 0) - left
    return quote._replace(
        text="…" * (left > 0) + text[left:right] + "…" * (right < len(text)),
        sentence=(first + shift, last + shift),
        aspect=quote.aspect and (quote.aspect[0] + shift, quote.aspect[1] + shift),
        opinion=quote.opinion and (quote.opinion[0] + shift, quote.opinion[1] + shift),
    )
