"""Every mention found so far, in a temporary database on disk, so that memory stays flat."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sentihop.analysis import groups
from sentihop.analysis.digest import Digest, Group, Quote, Topic
from sentihop.analysis.topics import spelling, topic_of
from sentihop.answers import Prediction
from sentihop.errors import SentihopError

WITH_ASPECTS, WITHOUT_ASPECTS = "with aspects", "without aspects"
EMPTY, UNREADABLE = "empty", "unreadable"
QUOTES_A_BAR, QUOTE_CHARACTERS = 200, 8_000_000  # for each topic, label and group; and in all
WHOLE_REVIEW, MARGIN = (
    1500,
    200,
)  # characters: of a longer review, a quote has its sentence and this
SPELLINGS, CELLS, CELL_CHARACTERS = 5, 12, 80

_SCHEMA = """
    CREATE TABLE reviews (line, text, cells, value);
    CREATE TABLE mentions (review, aspect, label, probability, start, end, first, last);
    CREATE TABLE topics (aspect PRIMARY KEY, topic);
    CREATE TABLE groups (value PRIMARY KEY, number);
"""
_JOINED = """
    mentions JOIN reviews ON reviews.rowid = review JOIN groups USING (value)
    LEFT JOIN topics USING (aspect)
"""
# The clearest quote is one that the model is sure of, in a sentence that can be read at a glance.
# Each bar gets its first before any gets a second, and a sentence that is repeated comes last.
_QUOTES = f"""
    WITH quotes AS (
        SELECT mentions.rowid AS id, topic, label, number, probability,
            last - first BETWEEN end - start + 8 AND 160 AS is_short,
            row_number() OVER (
                PARTITION BY topic, label, number, substr(text, first + 1, last - first)
                ORDER BY mentions.rowid
            ) AS copy
        FROM {_JOINED} WHERE topic IS NOT NULL
    ), ranked AS (
        SELECT id, topic, number, is_short, row_number() OVER (
            PARTITION BY topic, label, number ORDER BY copy, is_short DESC, probability DESC, id
        ) AS rank FROM quotes
    )
    SELECT id, topic, number FROM ranked JOIN mentions ON mentions.rowid = id
    WHERE rank <= {QUOTES_A_BAR} ORDER BY rank, is_short DESC, probability DESC, id
"""
_QUOTE = """
    SELECT label, probability, start, end, first, last, line, text, cells
    FROM mentions JOIN reviews ON reviews.rowid = review WHERE mentions.rowid = ?
"""


class Mention(NamedTuple):
    """An aspect that was found and judged in the sentence `prediction.text[first:last]`."""

    prediction: Prediction
    first: int
    last: int


class Ledger:
    def __init__(self, labels: list[str], by: str | None = None) -> None:
        self.labels, self.by = labels, by
        self.outcomes = dict.fromkeys((WITH_ASPECTS, WITHOUT_ASPECTS, EMPTY, UNREADABLE), 0)
        self._values: Counter[str] = Counter()
        self._database = sqlite3.connect("")  # SQLite deletes the file, even after a crash
        self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def add(
        self, line: int, cells: Mapping[str, object], outcome: str, mentions: Sequence[Mention]
    ) -> None:
        """One review. `cells` are its other columns."""
        self.outcomes[outcome] += 1
        value = _storable(groups.value_of(cells.get(self.by) if self.by else None))
        self._values[value] += 1
        if len(self._values) > groups.MOST_VALUES:
            raise SentihopError(
                f"--by {self.by} has more than {groups.MOST_VALUES:,} different values by line "
                f"{line}. Name a column that many reviews share, such as a product or a date."
            )
        if not mentions:
            return
        filled = [(name, cell) for name, cell in cells.items() if cell not in (None, "")][:CELLS]
        shown = json.dumps({name: str(cell)[:CELL_CHARACTERS] for name, cell in filled})
        review = self._database.execute(
            "INSERT INTO reviews VALUES (?, ?, ?, ?)",
            (line, mentions[0].prediction.text, shown, value),
        ).lastrowid
        self._database.executemany(
            "INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(review, p.aspect, *self._verdict(p), p.start, p.end, *at) for p, *at in mentions],
        )

    def digest(self, most_topics: int) -> Digest:
        """Call it once, after the last review."""
        query, grouping = self._database.execute, groups.groups_of(self._values)
        self._database.executemany("INSERT INTO groups VALUES (?, ?)", grouping.index_of.items())
        ranked = self._ranked_topics()
        topics = []
        for number, written in enumerate(ranked[:most_topics]):
            rows = [(aspect, number) for aspect in written]
            self._database.executemany("INSERT INTO topics VALUES (?, ?)", rows)
            names = list(dict.fromkeys(" ".join(aspect.split()) for aspect in written))
            topics.append(Topic(names[0], names[:SPELLINGS], self._zeros(grouping)))
        totals, sizes = self._zeros(grouping), Counter[int]()
        counts = query(f"SELECT topic, number, label, count() FROM {_JOINED} GROUP BY 1, 2, 3")
        for topic, group, label, count in counts:
            totals[group][label] += count
            if topic is not None:
                topics[topic].by_group[group][label] = count
        for value, count in self._values.items():
            sizes[grouping.index_of[value]] += count
        for topic, quote in self._quotes():
            topics[topic].quotes.append(quote)
        return Digest(
            labels=self.labels,
            by=self.by,
            groups=[Group(name, sizes[i], totals[i]) for i, name in enumerate(grouping.names)],
            topics=topics,
            all_topics=len(ranked),
            reviews=self.outcomes,
            notes=grouping.notes,
        )

    def _verdict(self, prediction: Prediction) -> tuple[int, float]:
        assert prediction.label is not None and prediction.probabilities
        return self.labels.index(prediction.label), prediction.probabilities[prediction.label]

    def _zeros(self, grouping: groups.Groups) -> list[list[int]]:
        return [[0] * len(self.labels) for _ in grouping.names]

    def _ranked_topics(self) -> list[list[str]]:
        """Each topic's aspects as they were written. Both are in order of their mentions."""
        query = "SELECT aspect, count() FROM mentions GROUP BY 1 ORDER BY 2 DESC, 1"
        counts = dict(self._database.execute(query))
        known, topics = set(map(spelling, counts)), defaultdict(list)
        for aspect in counts:
            topics[topic_of(spelling(aspect), known)].append(aspect)
        return sorted(topics.values(), key=lambda written: -sum(map(counts.__getitem__, written)))

    def _quotes(self) -> Iterator[tuple[int, Quote]]:
        budget = QUOTE_CHARACTERS
        for mention, topic, group in self._database.execute(_QUOTES):
            row = self._database.execute(_QUOTE, [mention]).fetchone()
            label, probability, *bounds, line, text, cells = row
            if len(text) > WHOLE_REVIEW:
                text, bounds = _excerpt(text, bounds)
            budget -= len(text) + len(cells)
            if budget < 0:
                return
            start, end, first, last = bounds
            place = (start, end, first, last, line, text)
            yield topic, Quote(label, group, probability, *place, json.loads(cells))


def _excerpt(text: str, bounds: list[int]) -> tuple[str, list[int]]:
    left, right = max(0, bounds[2] - MARGIN), bounds[3] + MARGIN
    before, after = "…" * (left > 0), "…" * (right < len(text))
    return before + text[left:right] + after, [at - left + len(before) for at in bounds]


def _storable(text: str) -> str:
    """Half of a character, which JSON can hold and UTF-8 cannot, stays an escape."""
    return text.encode(errors="backslashreplace").decode()
