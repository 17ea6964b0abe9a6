"""The list of requests, as a sentence of the opening and as a table."""

from collections.abc import Iterator

from markupsafe import Markup

from sentihop.display.wording import count, listed
from sentihop.reviews.findings.summary import Summary, share
from sentihop.reviews.outputs.figures import SHOWN_PHRASES, Table, ends, rounded, sentence_of

NAMED = 3
FEWEST = 3  # reviews, from which a request is worth a headline


def headline(summary: Summary) -> Iterator[Markup]:
    if common := [request for request in summary.requests[:NAMED] if request.reviews >= FEWEST]:
        first, *others = common
        named = [f"“{first.name}” ({count(first.reviews, 'review')})"]
        named += [f"“{request.name}” ({request.reviews:,})" for request in others]
        subject = "requests are" if others else "request is"
        yield Markup("The commonest {} {}.").format(subject, listed(named))


def table(summary: Summary) -> Table:
    header = ["request", "rank", "reviews", *ends("share"), "theme", "phrases", "example"]
    rows = (
        [
            request.name,
            rank,
            request.reviews,
            *rounded(share(request.reviews, summary.reviews)),
            request.theme,
            ", ".join(request.phrases[:SHOWN_PHRASES]),
            sentence_of(request.quotes[0]),
        ]
        for rank, request in enumerate(summary.requests, 1)
    )
    return header, rows
