"""What a file of reviews comes to: plain data, from which every output is made.

Everything is counted in reviews, and a review counts once in a theme under each label.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from math import hypot, sqrt
from typing import NamedTuple

from sentihop.reviews.findings.differences import Change, Grouping, Question, ShownGap, Trend

Span = tuple[int, int]  # in code points
Counts = list[int]  # reviews, for each of `Summary.labels`

WHOLE, OTHER = "(as a whole)", "(other)"  # the two themes that are never ranked
POOR = "poor"  # the problem of a complaint that does not say what is wrong
POOR_IN_GENERAL = f"{POOR} in general"  # its name, where no aspect says more
SOMETHING_MISSING = "something missing"  # likewise
VAGUE_PROBLEMS = (OTHER, POOR_IN_GENERAL, SOMETHING_MISSING)
PRAISE, COMPLAINT = "praise", "complaint"
# Pairs of labels whose meaning is sure. In 0, 1, 2 or in stars, 1 is no praise.
POLES = [("positive", "negative"), ("pos", "neg"), ("good", "bad"), ("1", "-1")]
Z = 1.959964  # of a 95% interval


def poles_of(labels: list[str]) -> tuple[int, int] | tuple[None, None]:
    """The places of praise and of complaint among a model's labels, if they say which is which."""
    pair = next((pair for pair in POLES if {*pair} <= {*labels}), None)
    return (labels.index(pair[0]), labels.index(pair[1])) if pair else (None, None)


class Outcome(StrEnum):
    WITH_OPINIONS = "with opinions"
    WITHOUT_OPINIONS = "without opinions"
    EMPTY = "empty"
    UNREADABLE = "unreadable"
    OTHER_LANGUAGE = "in another language"
    REPEATED = "repeated"


class Estimate(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


def share(part: int, whole: int) -> Estimate:
    """From 0 to 1, with Wilson's interval."""
    if not whole:
        return Estimate(0.0, 0.0, 1.0)
    middle = (part + Z**2 / 2) / (whole + Z**2)
    reach = Z * sqrt(part * (whole - part) / whole + Z**2 / 4) / (whole + Z**2)
    return Estimate(part / whole, max(0.0, middle - reach), min(1.0, middle + reach))


def gap(part: int, whole: int, other_part: int, other_whole: int) -> Estimate:
    """One share minus another, with Newcombe's interval."""
    here, there = share(part, whole), share(other_part, other_whole)
    value = here.value - there.value
    below = hypot(here.value - here.low, there.high - there.value)
    above = hypot(here.high - here.value, there.value - there.low)
    return Estimate(value, value - below, value + above)


class Cell(NamedTuple):
    """The reviews that share a group in every grouping. Each review is in one cell."""

    groups: tuple[int, ...]  # a place in `names` for each of `Summary.groupings`
    reviews: int


class Quote(NamedTuple):
    """One opinion, in its review or, of a long one, in the part around it."""

    label: int
    cell: int
    probability: float  # of the label
    line: int
    review: int  # differs between reviews, even where several stand on one line
    text: str
    sentence: Span  # these three are offsets into `text`
    aspect: Span | None
    opinion: Span | None  # the words that judge, which only `general` finds
    kept: dict[str, str]  # the columns of `--keep`
    problem: str | None = None  # the name of one of its theme's problems, if it is a complaint


@dataclass
class Problem:
    """One thing that is wrong within a theme. A review can have several, and counts in each."""

    name: str
    phrases: list[str]  # the words of its complaints, from the commonest down
    reviews: int = 0
    cells: dict[int, int] = field(default_factory=dict)  # its reviews, by place in `Summary.cells`
    quote: Quote | None = None  # the most typical and clear one


@dataclass
class Theme:
    name: str
    phrases: list[str]  # by which its opinions were placed, from the commonest down
    counts: Counts
    reviews: int = 0  # that speak of it, under any label
    cells: dict[int, Counts] = field(default_factory=dict)  # by place in `Summary.cells`, if any
    cost: Estimate | None = None  # the stars that a review with this complaint has fewer
    trends: dict[int, Trend] = field(default_factory=dict)  # of praise and complaint, if shown
    # The clearest first. A review stands once under each label, but once for each of its problems.
    quotes: list[Quote] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # from the largest down, and OTHER last
    is_new: bool = False  # the saved themes that were read do not have it

    @property
    def main_problems(self) -> list[Problem]:
        """Those that say more than the theme's name. One review counts only if none has more."""
        names = [name.casefold() for name in (self.name, *self.phrases[:1])]
        unnamed = (*VAGUE_PROBLEMS, names[0], *(f"{POOR} {name}" for name in names))
        named = [problem for problem in self.problems if problem.name.casefold() not in unnamed]
        return [problem for problem in named if problem.reviews > 1] or named


@dataclass
class Request:
    """One thing that reviews ask for or suggest. A review counts once in it."""

    name: str
    theme: str  # that most of its opinions are in
    phrases: list[str]  # by which it is asked for, from the commonest down
    reviews: int
    cells: dict[int, int]  # its reviews, by place in `Summary.cells`
    quotes: list[Quote]  # a few, the clearest first


class Level(NamedTuple):
    """The reviews with one rating, and how many of them have any complaint or any praise."""

    stars: int
    reviews: int
    complaints: int
    praise: int


class Agreement(NamedTuple):
    column: str
    levels: list[Level]  # from the lowest rating up
    correlation: float | None  # Spearman's, of the rating with the balance of praise and complaints


@dataclass
class Summary:
    labels: list[str]
    praise: int | None  # these two are places in `labels`, as `poles_of` gives them
    complaint: int | None
    outcomes: dict[Outcome, int]  # what became of the rows -> how many
    opinions: int
    duplicates: int  # reviews with the text of another person's; they count like any other
    groupings: list[Grouping]  # up to two, and one of periods comes first
    cells: list[Cell]
    themes: list[Theme]  # from the most complaints down
    whole: Theme | None  # the product as a whole
    other: Theme | None  # what is too rare for a theme, or fits none of the categories
    total: Theme  # any theme at all; it has no phrases and no quotes
    notes: list[str]
    product: list[str]  # what the reviews call it, such as "lamp"
    unit: str  # what a quote's line counts in its file
    has_categories: bool = False  # the themes are the user's list, and `other` is what fits none
    requests: list[Request] = field(default_factory=list)  # from the most reviews down
    questions: list[Question] = field(default_factory=list)  # by grouping, then within the second
    agreement: Agreement | None = None

    @property
    def reviews(self) -> int:
        """Those with or without opinions, of which every share is taken."""
        return sum(cell.reviews for cell in self.cells)

    @property
    def all_themes(self) -> list[Theme]:
        return self.themes + [theme for theme in (self.whole, self.other) if theme]

    @property
    def changes(self) -> list[Change]:
        """Question by question, and in each the surest first."""
        return [change for question in self.questions for change in question.changes]

    @property
    def shown_gaps(self) -> set[ShownGap]:
        return {gap for question in self.questions for gap in question.gaps}

    @property
    def titles(self) -> dict[int, str]:
        """What each label is called, by its place: complaint first, then praise, then others."""
        poles = {self.complaint: COMPLAINT, self.praise: PRAISE}
        places = [*poles, *range(len(self.labels))]
        return {at: poles.get(at, self.labels[at]) for at in places if at is not None}

    def sizes(self, grouping: int) -> list[int]:
        """The reviews of each group."""
        sizes = [0] * len(self.groupings[grouping].names)
        for cell in self.cells:
            sizes[cell.groups[grouping]] += cell.reviews
        return sizes

    def by_group(self, theme: Theme, grouping: int) -> list[Counts]:
        counts = [[0] * len(self.labels) for _ in self.groupings[grouping].names]
        for cell, of_cell in theme.cells.items():
            for label, count in enumerate(of_cell):
                counts[self.cells[cell].groups[grouping]][label] += count
        return counts
