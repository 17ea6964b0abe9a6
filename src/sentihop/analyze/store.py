"""Every mention found so far, in a temporary database on disk, so that memory stays flat."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from sentihop.analyze import groups
from sentihop.analyze.summary import Group, Outcome, Quote, Summary, Topic
from sentihop.analyze.topics import spelling, topic_of
from sentihop.answers import Prediction
from sentihop.core.errors import SentihopError
from sentihop.corpus.same_text import text_key

QUOTES_A_BAR, QUOTE_CHARACTERS = 200, 8_000_000  # for each topic, label and group; and in all
# In characters. Of a longer review, a quote has its sentence and a margin.
WHOLE_REVIEW, MARGIN = 1500, 200
SPELLINGS, CELLS, CELL_CHARACTERS = 5, 12, 80

_SQL = Path(__file__).with_name("sql")
_QUOTE = """
    SELECT label, probability, start, end, first, last, line, text, cells
    FROM mentions JOIN reviews ON reviews.rowid = review WHERE mentions.rowid = ?
"""


class Mention(NamedTuple):
    """An aspect that was found and judged in the sentence `prediction.text[first:last]`."""

    prediction: Prediction
    first: int
    last: int


class MentionStore:
    def __init__(self, labels: list[str], by: str | None = None) -> None:
        self.labels, self.by = labels, by
        self.outcomes = dict.fromkeys(Outcome, 0)
        self.duplicates = 0
        self._values: Counter[str] = Counter()
        self._database = sqlite3.connect("")  # SQLite deletes the file, even after a crash
        self._database.executescript((_SQL / "schema.sql").read_text("utf-8"))

    def close(self) -> None:
        self._database.close()

    def is_duplicate(self, text: str) -> bool:
        """Whether an earlier call had the same text, in which case it is counted."""
        key = blake2b(text_key(text).encode(), digest_size=16).digest()
        is_new = self._database.execute("INSERT OR IGNORE INTO texts VALUES (?)", [key]).rowcount
        self.duplicates += not is_new
        return not is_new

    def add(
        self, line: int, cells: Mapping[str, object], outcome: Outcome, mentions: Sequence[Mention]
    ) -> None:
        """One review. `cells` are its other columns."""
        self.outcomes[outcome] += 1
        cell = cells.get(self.by) if self.by else None
        value = _storable(groups.value_of(cell, self.by or "", len(self._values)))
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

    def summary(self, most_topics: int) -> Summary:
        """Call it once, after the last review."""
        query, grouping = self._database.execute, groups.groups_of(self._values, self.by or "")
        self._database.executemany("INSERT INTO groups VALUES (?, ?)", grouping.index_of.items())
        ranked = self._ranked_topics()
        topics = []
        for number, written in enumerate(ranked[:most_topics]):
            rows = [(aspect, number) for aspect in written]
            self._database.executemany("INSERT INTO topics VALUES (?, ?)", rows)
            names = list(dict.fromkeys(" ".join(aspect.split()) for aspect in written))
            topics.append(Topic(names[0], names[:SPELLINGS], self._zeros(grouping)))
        totals, sizes = self._zeros(grouping), Counter[int]()
        counts = query("SELECT topic, number, label, count() FROM joined GROUP BY 1, 2, 3")
        for topic, group, label, count in counts:
            totals[group][label] += count
            if topic is not None:
                topics[topic].by_group[group][label] = count
        for value, count in self._values.items():
            sizes[grouping.index_of[value]] += count
        for topic, quote in self._quotes():
            topics[topic].quotes.append(quote)
        return Summary(
            labels=self.labels,
            by=self.by,
            groups=[Group(name, sizes[i], totals[i]) for i, name in enumerate(grouping.names)],
            topics=topics,
            all_topics=len(ranked),
            reviews=self.outcomes,
            notes=grouping.notes,
            duplicates=self.duplicates,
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
        budget, query = QUOTE_CHARACTERS, (_SQL / "quotes.sql").read_text("utf-8")
        for mention, topic, group in self._database.execute(query, [QUOTES_A_BAR]):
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
