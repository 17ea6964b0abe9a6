"""Counts and estimates as the columns of a table."""

from collections.abc import Iterator

from sentihop.reviews.findings.summary import COMPLAINT, Counts, Estimate, Quote, Summary, share

Rows = Iterator[list[object]]
Table = tuple[list[str], Rows]  # its columns and its rows
DIGITS = 4
SHOWN_PHRASES = 12


def ends(name: str) -> list[str]:
    """The columns of an estimate."""
    return [name, f"{name}_low", f"{name}_high"]


def rounded(estimate: Estimate) -> list[object]:
    return [round(figure, DIGITS) for figure in estimate]


def count_columns(summary: Summary) -> list[str]:
    """A count for each label, and then the share of the first."""
    titles = list(summary.titles.values())
    counts = ["complaints" if title == COMPLAINT else title for title in titles]
    return counts + ends(f"{titles[0]}_share")


def counted(summary: Summary, counts: Counts, reviews: int) -> list[object]:
    """The cells of `count_columns`."""
    ordered = [counts[label] for label in summary.titles]
    return [*ordered, *rounded(share(ordered[0], reviews))]


def sentence_of(quote: Quote | None) -> str | None:
    return quote.text[slice(*quote.sentence)] if quote else None
