"""Which themes' share of reviews differs between groups beyond noise.

Fisher's exact test sets each group against the others, and the months since each month against
those before. Bonferroni's correction keeps the chance of any false alarm in a run under 5%.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.special import chdtrc, rel_entr
from scipy.stats import hypergeom

from sentihop.reviews.findings.reading.groups import EMPTY, OTHERS
from sentihop.reviews.findings.summary import Change, Grouping

LEVEL = 0.05
FEWEST = 8  # reviews. Testing a rarer theme would raise the bar for all others, and find nothing.


def find_changes(
    counts: Mapping[str, np.ndarray], sizes: np.ndarray, groupings: Sequence[Grouping]
) -> tuple[list[Change], int]:
    """The changes, and the number of comparisons. The arrays have an axis for each grouping."""
    searches, comparisons = [], 0
    for theme, table in counts.items():
        for grouping, within, parts, wholes in _series(table, sizes):
            names, months = groupings[grouping].names, groupings[grouping].months
            groups = [
                group
                for group in range(months or len(names))
                if wholes[group] and names[group] not in (EMPTY, OTHERS)
            ]
            if parts[groups].sum() >= FEWEST:
                searches.append((theme, grouping, within, parts, wholes, groups, bool(months)))
                comparisons += len(_contrasts(groups, bool(months)))
    changes = []
    for theme, grouping, within, parts, wholes, groups, are_months in searches:
        earlier: tuple[int, ...] = ()
        for found, figures, p_value in _differences(parts, wholes, groups, are_months, comparisons):
            change = Change(theme, grouping, found, within, *figures, p_value, earlier)
            earlier = tuple(sorted(earlier + found))
            if within is None or _is_local(change, counts[theme], sizes):
                changes.append(change)
    return sorted(changes, key=lambda change: change.p_value), comparisons


def _series(
    counts: np.ndarray, sizes: np.ndarray
) -> Iterator[tuple[int, int | None, np.ndarray, np.ndarray]]:
    if sizes.ndim == 1:
        yield 0, None, counts, sizes
        return
    for grouping in (0, 1):
        yield grouping, None, counts.sum(axis=1 - grouping), sizes.sum(axis=1 - grouping)
    if np.count_nonzero(sizes.sum(axis=0)) > 1:
        yield from ((0, at, counts[:, at], sizes[:, at]) for at in range(sizes.shape[1]))


def _contrasts(groups: list[int], are_months: bool) -> list[tuple[int, ...]]:
    if len(groups) <= 2:
        return [(group,) for group in groups[1:]]
    since = range(1, len(groups) - 1) if are_months else ()
    alone = groups[are_months:]  # the first month alone is the same test as all since the second
    return [(group,) for group in alone] + [tuple(groups[at:]) for at in since]


def _differences(
    parts: np.ndarray, wholes: np.ndarray, groups: list[int], are_months: bool, comparisons: int
) -> Iterator[tuple[tuple[int, ...], tuple[int, int, int, int], float]]:
    """A group that differs is left out of the next search, or it would make the others differ."""
    while contrasts := _contrasts(groups, are_months):
        inside = np.array([[group in contrast for group in groups] for contrast in contrasts])
        part, whole = inside @ parts[groups], inside @ wholes[groups]
        all_parts, all_wholes = int(parts[groups].sum()), int(wholes[groups].sum())
        # The exact test is slow, so only the best contrast takes it, if a laxer test passes it.
        deviances = _deviances(part, whole, all_parts, all_wholes)
        if chdtrc(1, max(0, deviances[best := int(deviances.argmax())])) * comparisons > LEVEL:
            return
        found, here = contrasts[best], (int(part[best]), int(whole[best]))
        if (p_value := _fisher(*here, all_parts, all_wholes) * comparisons) > LEVEL:
            return
        others = all_parts - here[0], all_wholes - here[1]
        groups = [group for group in groups if group not in found]
        if len(groups) == 1 and not are_months and here[0] * others[1] < others[0] * here[1]:
            found, here, others = tuple(groups), others, here  # of two, name the one with more
        yield found, (*here, *others), p_value


def _is_local(change: Change, counts: np.ndarray, sizes: np.ndarray) -> bool:
    """A change in every branch is told once, and not again for each of them."""
    rows = list(change.groups)
    all_parts, all_wholes = int(counts[rows].sum()), int(sizes[rows].sum())
    p_value = _fisher(change.part, change.whole, all_parts, all_wholes)
    is_higher = change.part * all_wholes > all_parts * change.whole
    return p_value <= LEVEL / sizes.shape[1] and is_higher == change.is_higher


def _deviances(part: np.ndarray, whole: np.ndarray, all_parts: int, all_wholes: int) -> np.ndarray:
    """The G statistic of each contrast."""
    sizes, parts = np.array([whole, all_wholes - whole]), np.array([part, all_parts - part])
    expected = sizes * (all_parts / all_wholes)
    return 2 * (rel_entr(parts, expected) + rel_entr(sizes - parts, sizes - expected)).sum(axis=0)


def _fisher(part: int, whole: int, all_parts: int, all_wholes: int) -> float:
    """Two-sided, as twice the upper tail of the side that has more than its share."""
    if part * all_wholes < all_parts * whole:
        part, whole = all_parts - part, all_wholes - whole
    return 2 * float(hypergeom.sf(part - 1, all_wholes, all_parts, whole))
