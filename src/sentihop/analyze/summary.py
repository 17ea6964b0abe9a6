"""What a file of reviews comes to: plain data, made by the store.

Counts are lists with one number for each of `Summary.labels`.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

Counts = list[int]


class Outcome(StrEnum):
    WITH_ASPECTS = "with aspects"
    WITHOUT_ASPECTS = "without aspects"
    EMPTY = "empty"
    UNREADABLE = "unreadable"


class Quote(NamedTuple):
    """One mention of a topic: `text[start:end]`, in the sentence `text[first:last]`."""

    label: int
    group: int
    probability: float
    start: int
    end: int
    first: int
    last: int
    line: int
    text: str  # the review, or of a long one the part around the mention
    cells: dict[str, str]  # the review's other columns


@dataclass
class Topic:
    name: str
    spellings: list[str]  # as written, from the commonest down
    by_group: list[Counts]
    quotes: list[Quote] = field(default_factory=list)  # the clearest first

    @property
    def counts(self) -> Counts:
        return [sum(column) for column in zip(*self.by_group, strict=True)]


class Group(NamedTuple):
    name: str
    reviews: int
    counts: Counts


@dataclass
class Summary:
    labels: list[str]
    by: str | None  # the column that the groups come from. Without it, there is one group.
    groups: list[Group]
    topics: list[Topic]  # those with the most mentions, from the top
    all_topics: int
    reviews: dict[Outcome, int]  # what became of them -> how many
    notes: list[str]
    duplicates: int = 0  # reviews with the text of an earlier one; they count like any other

    @property
    def mentions(self) -> int:
        return sum(sum(group.counts) for group in self.groups)
