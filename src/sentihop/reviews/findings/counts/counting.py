"""From the stored reviews and their themes to the summary."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from sentihop.display.wording import listed
from sentihop.reviews.findings.counts import ratings
from sentihop.reviews.findings.counts.comparing import compare
from sentihop.reviews.findings.counts.quotes import add_quotes
from sentihop.reviews.findings.counts.requests import count_requests
from sentihop.reviews.findings.counts.tallies import count_reviews
from sentihop.reviews.findings.reading.intake import ReviewTable
from sentihop.reviews.findings.store import ReviewStore
from sentihop.reviews.findings.summary import OTHER, WHOLE, Summary, poles_of
from sentihop.reviews.findings.themes.grouping import Themes

NO_POLES = "the model's labels do not say which is a complaint, so themes are ranked by reviews"
PRODUCT = "taken for the product itself, and so no theme: {}. --product adds a name"
OVERRULED = (
    "the themes file makes a theme of what seems to be the product itself: {}. "
    "--product overrules the file"
)
NAMED = 5


def summarise(
    store: ReviewStore, table: ReviewTable, themes: Themes, keep: Sequence[str]
) -> Summary:
    """Call it once, after the last review. Quotes show the columns of `keep`."""
    counted, total, problems = count_reviews(store, themes, table.cell_of)
    add_quotes(store, counted, problems, keep)
    named, (praise, complaint) = {theme.name: theme for theme in counted}, poles_of(store.labels)
    summary = Summary(
        labels=store.labels,
        praise=praise,
        complaint=complaint,
        outcomes=store.outcomes,
        opinions=store.database.execute("SELECT count(*) FROM opinions").fetchone()[0],
        duplicates=store.duplicates,
        groupings=table.groupings,
        cells=table.cells,
        whole=named.pop(WHOLE, None),
        other=named.pop(OTHER, None),
        themes=sorted(
            named.values(),
            key=lambda t: (0 if complaint is None else -t.counts[complaint], -t.reviews, t.name),
        ),
        total=total,
        notes=[*table.notes, NO_POLES] if complaint is None else list(table.notes),
        product=list(themes.names),
        unit=table.unit,
        has_categories=bool(themes.categories),
        requests=count_requests(store, counted, keep),
    )
    for note, names in ((PRODUCT, themes.names), (OVERRULED, themes.overruled)):
        if names:
            more = [f"{len(names) - NAMED:,} more"] if len(names) > NAMED else []
            summary.notes.append(note.format(listed([*map(repr, names[:NAMED]), *more])))
    if complaint is None or praise is None:
        return summary
    if table.groupings:
        compare(summary, table, complaint, praise)
    if table.rating:
        rated = np.flatnonzero(~np.isnan(table.stars))
        shape, stars = (len(table.stars), len(counted)), table.stars[rated]
        marks = [_marks(store, label, shape)[rated] for label in (complaint, praise)]
        summary.agreement = ratings.agreement(table.rating, stars, *(m.sum(axis=1) for m in marks))
        # A verdict on the whole is the rating in words. Held fixed, it would hide the other costs.
        parts = [at for at, theme in enumerate(counted) if theme.name != WHOLE]
        for at, cost in ratings.costs(stars, *(matrix[:, parts] for matrix in marks)).items():
            counted[parts[at]].cost = cost
    return summary


def _marks(store: ReviewStore, label: int, shape: tuple[int, int]) -> sparse.csc_array:
    """[review, theme]: 1 where the review has an opinion with this label."""
    query = "SELECT review, theme FROM marks WHERE label = ? AND theme >= 0"
    reviews, themes = np.fromiter(store.database.execute(query, [label]), (np.int32, 2)).T
    return sparse.csc_array((np.ones(len(reviews), int), (reviews, themes)), shape)
