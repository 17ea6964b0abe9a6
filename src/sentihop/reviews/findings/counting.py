"""From the stored reviews and their themes to the summary."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from sentihop.display.wording import listed
from sentihop.reviews.findings import groups, ratings
from sentihop.reviews.findings.changes import FEWEST, find_changes, trends_of
from sentihop.reviews.findings.quotes import add_quotes
from sentihop.reviews.findings.store import ReviewStore
from sentihop.reviews.findings.summary import OTHER, WHOLE, Cell, Grouping, Summary, Theme, poles_of
from sentihop.reviews.findings.themes import Themes

ANY = "(any theme)"
NO_POLES = "the model's labels do not say which is a complaint, so themes are ranked by reviews"
PRODUCT = "taken for the product itself, and so no theme: {}. A themes file can change that"
NAMED = 5

Marks = list[sparse.csc_array]  # for each label, [review, theme]: 1 where the review says so


def summarise(
    store: ReviewStore, themes: Themes, rating: str | None = None, keep: Sequence[str] = ()
) -> Summary:
    """Call it once, after the last review."""
    groupings, cells, cell_of, notes = _cells(store)
    phrases = _place(store, themes, cell_of)
    marks = _marks(store, len(cell_of), len(phrases))
    counted = _counted(phrases, marks, cell_of)
    any_theme = [sparse.csc_array(own.sum(axis=1)[:, None]).sign() for own in marks]
    add_quotes(store, counted, keep)
    named, (_, complaint) = {theme.name: theme for theme in counted}, poles_of(store.labels)
    summary = Summary(
        labels=store.labels,
        outcomes=store.outcomes,
        opinions=sum(own.total() for own in phrases.values()),
        duplicates=store.duplicates,
        groupings=groupings,
        cells=cells,
        whole=named.pop(WHOLE, None),
        other=named.pop(OTHER, None),
        themes=sorted(
            named.values(),
            key=lambda t: (0 if complaint is None else -t.counts[complaint], -t.reviews, t.name),
        ),
        total=_counted({ANY: Counter()}, any_theme, cell_of)[0],
        changes=[],
        comparisons=0,
        agreement=None,
        notes=notes + [NO_POLES] * (complaint is None) + _of_product(themes.names),
        product=list(themes.names),
    )
    if complaint is not None and groupings:
        _compare(summary, complaint)
    if rating:
        _rate(summary, store, rating, counted, marks)
    return summary


def _of_product(names: Sequence[str]) -> list[str]:
    shown = [repr(name) for name in names[:NAMED]]
    shown += [f"{len(names) - NAMED:,} more"] * (len(names) > NAMED)
    return [PRODUCT.format(listed(shown))] if names else []


def _cells(store: ReviewStore) -> tuple[list[Grouping], list[Cell], np.ndarray, list[str]]:
    """Also the cell of each review, which is -1 for one that is not counted, and notes."""
    found = list(enumerate(map(groups.groups_of, store.values, store.by)))
    found.sort(key=lambda pair: not pair[1].months)
    query = "SELECT is_read, first_value, second_value FROM reviews ORDER BY id"
    places = [
        tuple(own.index_of[values[at]] for at, own in found) if is_read else None
        for is_read, *values in store.database.execute(query)
    ]
    sizes = Counter(place for place in places if place is not None)
    numbers = {place: number for number, place in enumerate(sorted(sizes))}
    return (
        [Grouping(store.by[at], own.names, own.months) for at, own in found],
        [Cell(place, sizes[place]) for place in numbers],
        np.array([-1 if place is None else numbers[place] for place in places], int),
        [f"--by {store.by[at]}: {note}" for at, own in found for note in own.notes],
    )


def _place(store: ReviewStore, themes: Themes, cell_of: np.ndarray) -> dict[str, Counter[str]]:
    """Fill the table `placed`. It numbers the themes as they stand here, with their phrases."""
    phrases: dict[str, Counter[str]] = defaultdict(Counter)
    numbers: dict[str, int] = {}

    def placed() -> Iterator[tuple[int, int, int]]:
        reviews = store.database.execute("SELECT rowid, review FROM opinions")
        for (opinion, review), said in zip(reviews, store.said(), strict=True):
            name, phrase = themes.place(said)
            phrases[name][phrase] += 1
            yield opinion, numbers.setdefault(name, len(numbers)), int(cell_of[review])

    store.database.executemany("INSERT INTO placed VALUES (?, ?, ?)", placed())
    return phrases


def _marks(store: ReviewStore, reviews: int, themes: int) -> Marks:
    query = "SELECT review, theme, label FROM opinions JOIN placed ON opinion = opinions.rowid"
    review, theme, label = np.fromiter(store.database.execute(query), (np.int32, 3)).T
    each = (label == at for at in range(len(store.labels)))
    return [
        sparse.csc_array(
            (np.ones(own.sum(), int), (review[own], theme[own])), (reviews, themes)
        ).sign()
        for own in each
    ]


def _counted(phrases: dict[str, Counter[str]], marks: Marks, cell_of: np.ndarray) -> list[Theme]:
    reviews, themes = sum(marks[1:], marks[0]).sign().sum(axis=0), []
    for at, (name, own) in enumerate(phrases.items()):
        cells: dict[int, list[int]] = defaultdict(lambda: [0] * len(marks))
        for label, matrix in enumerate(marks):
            rows = matrix.indices[matrix.indptr[at] : matrix.indptr[at + 1]]
            for cell, count in Counter(cell_of[rows].tolist()).items():
                cells[cell][label] = count
        counts = [sum(column) for column in zip([0] * len(marks), *cells.values(), strict=True)]
        common = sorted(filter(None, own), key=lambda phrase: (-own[phrase], phrase))
        themes.append(Theme(name, common, int(reviews[at]), counts, dict(sorted(cells.items()))))
    return themes


def _compare(summary: Summary, complaint: int) -> None:
    def table(counts: dict[int, int]) -> np.ndarray:
        filled = np.zeros([len(grouping.names) for grouping in summary.groupings], np.int32)
        for cell, count in counts.items():
            filled[summary.cells[cell].groups] = count
        return filled

    sizes = table(dict(enumerate(cell.reviews for cell in summary.cells))).astype(int)
    themes, months = [t for t in summary.all_themes if t.name != OTHER], summary.groupings[0].months
    for label in [complaint, *[summary.praise or 0] * bool(months)]:
        common = [theme for theme in themes if theme.counts[label] >= FEWEST]
        counts = {t.name: table({at: own[label] for at, own in t.cells.items()}) for t in common}
        changes, comparisons = find_changes(counts, sizes, summary.groupings)
        if label == complaint:
            summary.changes, summary.comparisons = changes, comparisons
        trends = trends_of(changes, months - 1)
        for theme in themes if months else ():
            theme.trends[label] = trends.get(theme.name, "steady")


def _rate(
    summary: Summary, store: ReviewStore, column: str, themes: list[Theme], marks: Marks
) -> None:
    query = "SELECT id, stars FROM reviews WHERE is_read AND stars IS NOT NULL"
    rows, stars = np.fromiter(store.database.execute(query), (float, 2)).T
    if summary.complaint is None or summary.praise is None or not len(rows):
        return
    complaints, praise = (marks[at][rows.astype(int)] for at in (summary.complaint, summary.praise))
    summary.agreement = ratings.agreement(column, stars, complaints.sum(axis=1), praise.sum(axis=1))
    # A verdict on the whole is the rating in words. Held fixed, it would hide what the others cost.
    parts = [at for at, theme in enumerate(themes) if theme.name != WHOLE]
    for at, cost in ratings.costs(stars, complaints[:, parts], praise[:, parts]).items():
        themes[parts[at]].cost = cost
