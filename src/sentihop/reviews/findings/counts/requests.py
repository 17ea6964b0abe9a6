"""How many reviews make each request, and a few of them to quote."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from sentihop.reviews.findings.counts.quotes import quote_from
from sentihop.reviews.findings.store import ReviewStore
from sentihop.reviews.findings.summary import Quote, Request, Theme
from sentihop.reviews.findings.themes.phrases import commonest

QUOTES, MOST_QUOTES = 12, 30  # of a request. Between the two, only a further cell adds one.
# The words that name a request stand in its first quote.
QUERY = """SELECT request, review, number, theme, cell, asked
    FROM opinions JOIN placed ON opinion = opinions.rowid WHERE request IS NOT NULL
    ORDER BY request, asked != request, clarity DESC, review, number"""


def count_requests(
    store: ReviewStore, themes: Sequence[Theme], keep: Sequence[str]
) -> list[Request]:
    """From the most reviews down. `themes` follow the numbers in the store's table `placed`."""
    requests = []
    for name, rows in groupby(store.database.execute(QUERY), itemgetter(0)):
        seen, cells, quotes = set[int](), Counter[int](), list[Quote]()
        phrases, of_themes = Counter[str](), Counter[str]()
        for _, review, number, theme, cell, asked in rows:
            phrases[asked] += 1
            of_themes[themes[theme].name] += 1
            if review not in seen:
                if len(quotes) < (QUOTES if cell in cells else MOST_QUOTES):
                    quotes.append(
                        quote_from(store.review(review), number, cell, store.labels, keep)
                    )
                seen.add(review)
                cells[cell] += 1
        theme_name = commonest(of_themes)[0]
        requests.append(
            Request(name, theme_name, commonest(phrases), len(seen), dict(cells), quotes)
        )
    return sorted(requests, key=lambda it: (-it.reviews, -len(it.name.split()[:3]), it.name))
