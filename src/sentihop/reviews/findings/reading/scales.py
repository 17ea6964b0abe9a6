"""Reading ratings: which column holds them, what a cell says, and the scale of the whole column."""

import re
from collections.abc import Sequence

import numpy as np

from sentihop.display.wording import count
from sentihop.formats.columns import column_named, key_of, name_words

USUAL_NAMES = ("rating", "stars", "starrating", "overallrating", "overall")
OF_THE_REVIEW = ("reviewrating", "reviewsrating", "reviewstars")  # then `rating` is the shop's
VAGUE_NAME = "score"  # on forums, it counts votes
# A rating of the whole has one of the first words in its name, and no others than the second.
_RATING_WORDS = {"rating", "ratings", "star", "stars", "score", "nps", "csat", "satisfaction"}
_PLAIN_WORDS = {"review", "reviews", "reviewer", "user", "customer", "guest", "overall", "out"}
_PLAIN_WORDS |= {"of", "value", "label", "im", "net", "promoter"}
HINTS = _RATING_WORDS | {"rate", "rated", "grade", "recommend"}

STARS, MOST_STARS = 5, 10  # the scale that others are put on, and the longest that is kept
STRAYS, VAGUE_STRAYS = 1 / 3, 0.02  # the share of values that may lie outside a column's scale
CLIFF = 8  # fours and fives for each higher number, at which those are strays among five stars
UNREADABLE = "without a rating: {!r} holds no number on the column's scale"
NO_SCALE = (
    "the column {!r} is not read as ratings: its numbers, from {:g} to {:g}, fit no scale of "
    "ratings. Name another with --rating"
)
RESCALED = "the ratings of {!r} are out of {}, and are put on a scale of five stars"
ZEROS = (
    "a rating of 0 counts as no stars in {}, though none is over 5. "
    "If it means 'not rated', empty those cells"
)

_NUMBER = re.compile(
    r"(?:rated |rating: ?|.*bubble_)?(?P<value>-?\d{1,9}(?:[.,]\d+)?)(?: stars?)?"
    r"(?: ?(?:/|out of|of|von|sur|de|su) ?(?P<top>\d{1,3})(?:[.,]0)?| ?(?P<percent>%))?\D*"
)
_WORDS = ("one", "two", "three", "four", "five")


def rating_column(named: str | None, columns: Sequence[str]) -> str | None:
    """The column that is named, or else one with a usual name. An empty name stays empty."""
    if named is not None:
        return column_named(named, columns, "--rating") if named else ""
    names = (*OF_THE_REVIEW, *USUAL_NAMES)
    found = [column for name in names for column in columns if key_of(column) == name]
    for column in sorted(columns, key=lambda column: key_of(column) == VAGUE_NAME):
        words = set(name_words(column))
        if words & _RATING_WORDS and words <= _RATING_WORDS | _PLAIN_WORDS:
            found.append(column)
    return found[0] if found else None


def rating_of(cell: str) -> tuple[float, float]:
    """The rating and the top of its scale, each NaN unless the cell says it.

    It reads 4, "4,5", "4/5", "4.0 out of 5 stars", "80%", "FOUR" and four stars drawn.
    """
    text = " ".join(cell.lower().split())
    if re.fullmatch("[★⭐☆\ufe0f ]+", text) and (drawn := len(re.findall("[★⭐]", text))):
        return drawn, (drawn + text.count("☆") if "☆" in text else np.nan)
    if (word := re.sub(" stars?$", "", text)) in _WORDS:
        return 1 + _WORDS.index(word), np.nan
    if not (found := _NUMBER.fullmatch(text)):
        return np.nan, np.nan
    value = float(found["value"].replace(",", "."))
    top = 100 if found["percent"] else float(found["top"] or np.nan)
    return (value, top) if np.isnan(top) or (top and 0 <= value <= top) else (np.nan, np.nan)


def on_one_scale(
    column: str, values: np.ndarray, tops: np.ndarray
) -> tuple[np.ndarray | None, list[str]]:
    """The stars of each rating, NaN for a stray one, and notes. `tops` is NaN for a bare number.

    One scale of up to ten is kept. Longer ones, and several in one column, become five stars.
    """
    is_bare = np.isnan(tops)
    if is_bare.any():
        bare = values[is_bare]
        strays = VAGUE_STRAYS if key_of(column) == VAGUE_NAME else STRAYS
        top = _top_of(bare, np.unique(tops[~is_bare]), strays)
        if top is None:
            return None, [NO_SCALE.format(column, bare.min(), bare.max())]
        tops = np.where(is_bare, top, tops)
    stars, scales = np.where((values >= 0) & (values <= tops), values, np.nan), np.unique(tops)
    if len(scales) > 1 or scales[0] > MOST_STARS:
        named = " or ".join(f"{scale:g}" for scale in scales)
        return STARS * stars / tops, [RESCALED.format(column, named)]
    # Some sites save "not rated" as 0. On a scale to 10, or of 0 and 1, it is a usual rating.
    zeros = int(np.count_nonzero(stars == 0))
    is_doubtful = zeros and scales[0] == STARS and np.nanmax(stars) > 1
    return stars, [ZEROS.format(count(zeros, "review"))] if is_doubtful else []


def _top_of(values: np.ndarray, stated: np.ndarray, strays: float) -> float | None:
    """The top of the scale of bare numbers. Counts of votes, with their long tail, fit none."""

    def fit(top: float, allowed: float = VAGUE_STRAYS) -> bool:
        return bool(np.mean((values < 0) | (values > top)) <= allowed)

    if values.min() < 0 and values.max() <= 1:  # thumbs up and down
        return None
    if len(stated) == 1 and fit(stated[0]) and np.median(values) > stated[0] / 5:
        return float(stated[0])
    is_stepped = np.mean(values % 5 > 0) <= VAGUE_STRAYS and np.median(values) >= MOST_STARS
    if is_stepped and values.max() > MOST_STARS and fit(50):
        return 50  # as TripAdvisor saves its one to five bubbles
    if fit(MOST_STARS, strays):
        above = np.count_nonzero((values > STARS) & (values <= MOST_STARS))
        return STARS if CLIFF * above <= np.isin(values, (4, STARS)).sum() else MOST_STARS
    if fit(20, 0) and np.median(values) > MOST_STARS:
        return 20
    is_high = strays == STRAYS or np.median(values) >= 40
    return 100 if fit(100) and is_high else None
