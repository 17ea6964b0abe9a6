"""Star ratings: reading them, what each complaint costs, and whether they bear the findings out."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse, stats

from sentihop.analyze.summary import Agreement, Estimate, Level
from sentihop.display.wording import count
from sentihop.formats.columns import column_named, key_of

USUAL_NAMES = ("rating", "stars", "starrating", "reviewrating", "overallrating", "overall", "score")
MOST_STARS = 10
UNREADABLE = f"without a rating: {{!r}} is not a number from 0 to {MOST_STARS}"
ZEROS = (
    "a rating of 0 counts as no stars in {}, though none is over 5. "
    "If it means 'not rated', empty those cells"
)
FEWEST, MOST_THEMES = 10, 40  # rated reviews with a complaint, for a cost; and themes with one
_CHUNK = 10_000

_NUMBER = re.compile(r"(?:rated )?(\d\d?(?:[.,]\d+)?)(?: ?(?:/|out of|of) ?\d+)?\D*")
_WORDS = ("one", "two", "three", "four", "five")


def rating_column(named: str | None, columns: Sequence[str]) -> str | None:
    """The one that is named, or else one with a usual name. An empty name means none."""
    if named is not None:
        return column_named(named, columns, "--rating") if named else None
    return next((c for name in USUAL_NAMES for c in columns if key_of(c) == name), None)


def stars_of(cell: object) -> float | None:
    """From 4, "4,5", "4/5", "4.0 out of 5 stars", "FOUR" or four stars drawn."""
    text = " ".join(str(cell).lower().split())
    if drawn := len(re.findall("[★⭐]", text)) * bool(re.fullmatch("[★⭐☆\ufe0f ]+", text)):
        return float(drawn)
    if (word := re.sub(" stars?$", "", text)) in _WORDS:
        return 1.0 + _WORDS.index(word)
    found = _NUMBER.fullmatch(text)
    stars = float(found[1].replace(",", ".")) if found else None
    return stars if stars is not None and stars <= MOST_STARS else None


def doubts_of(stars: np.ndarray) -> list[str]:
    """Some sites save "not rated" as 0. On a scale to 10, or of 0 and 1, it is a usual rating."""
    zeros = int(np.count_nonzero(stars == 0))
    return [ZEROS.format(count(zeros, "review"))] if zeros and 1 < stars.max() <= 5 else []


def costs(
    stars: np.ndarray, complaints: sparse.csc_array, praise: sparse.csc_array
) -> dict[int, Estimate]:
    """By theme: the stars that a review with its complaint has fewer, all else being equal.

    The matrices are [rated review, theme]. Least squares explains the stars by a 0 or 1 for each
    theme's complaint and praise, with rare themes pooled. The errors are robust (HC3).
    """
    columns, themes = [sparse.csc_array(np.ones((len(stars), 1)))], []
    for matrix in (complaints, praise):
        sizes = matrix.sum(axis=0)
        ranked = np.argsort(-sizes, kind="stable")
        common = ranked[sizes[ranked] >= FEWEST][:MOST_THEMES]
        rare = matrix[:, ranked[len(common) :]].sum(axis=1)
        columns += [matrix[:, common], sparse.csc_array(rare[:, None])]
        themes.append(common)
    design = sparse.hstack(columns, format="csr", dtype=float)
    if len(stars) < 2 * design.shape[1] or not np.ptp(stars):
        return {}
    gram = (design.T @ design).toarray()
    inverse = np.linalg.pinv(gram, rcond=1e-10, hermitian=True)
    weights = inverse @ (design.T @ stars)
    residuals, variances = stars - design @ weights, np.zeros(len(weights))
    for at in range(0, len(stars), _CHUNK):
        rows = design[at : at + _CHUNK].toarray()
        pull = rows @ inverse
        room = (1 - (pull * rows).sum(axis=1)).clip(1e-6)
        variances += (residuals[at : at + _CHUNK] / room) ** 2 @ pull**2
    # Of two themes that only ever come together, neither has a cost of its own.
    is_known = np.isclose(np.diag(inverse @ gram), 1)
    found = {}
    for column, theme in enumerate(themes[0].tolist(), 1):
        if is_known[column]:
            cost = -float(weights[column])
            reach = float(stats.t.ppf(0.975, gram[column, column] - 1) * variances[column] ** 0.5)
            found[theme] = Estimate(cost, cost - reach, cost + reach)
    return found


def agreement(
    column: str, stars: np.ndarray, complaints: np.ndarray, praise: np.ndarray
) -> Agreement:
    """For each rated review, the numbers of themes that it complains of and that it praises."""
    rounded, levels = np.floor(stars + 0.5), []
    for level in np.unique(rounded):
        counts = (
            np.count_nonzero(own[rounded == level]) for own in (rounded + 1, complaints, praise)
        )
        levels.append(Level(int(level), *map(int, counts)))
    balance = (praise - complaints) / np.maximum(1, praise + complaints)
    varies = np.ptp(stars) and np.ptp(balance)
    return Agreement(column, levels, float(stats.spearmanr(stars, balance)[0]) if varies else None)
