"""Every review read so far, in a temporary database on disk, so that memory stays flat."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from sentihop.analyze import groups
from sentihop.analyze.phrases import Said, said_in
from sentihop.analyze.summary import Outcome, Span, poles_of
from sentihop.answers import FoundOpinion, Prediction
from sentihop.core.errors import SentihopError
from sentihop.core.records import Opinion
from sentihop.corpus.same_text import text_key
from sentihop.formats.cells import NO_TEXT
from sentihop.formats.rows import Row

SQL = Path(__file__).with_name("sql")
FEW_STARS = 2
GLANCE = 160  # characters of a sentence that is read at a glance


class Mention(NamedTuple):
    """An opinion that was found and judged in the sentence `prediction.text[first:last]`."""

    prediction: Prediction
    first: int
    last: int

    @property
    def aspect(self) -> Span | None:
        start, end = self.prediction.start, self.prediction.end
        return None if start is None or end is None else (start, end)

    @property
    def words(self) -> Span | None:
        found = self.prediction
        return (found.opinion_start, found.opinion_end) if isinstance(found, FoundOpinion) else None

    @property
    def probability(self) -> float:
        assert self.prediction.label is not None and self.prediction.probabilities
        return self.prediction.probabilities[self.prediction.label]

    @property
    def sureness(self) -> float:
        """Of the label, the words and the aspect together."""
        found = self.prediction
        return self.probability * (found.confidence if isinstance(found, FoundOpinion) else 1)

    @property
    def said(self) -> Said:
        found, words = self.prediction, self.words or (None, None)
        return said_in(Opinion(found.text, found.start, found.end, found.label, *words))


class Review(NamedTuple):
    row: Row
    mentions: Sequence[Mention]


class ReviewStore:
    """Reviews are numbered from 0, in the order in which they are added."""

    def __init__(self, labels: list[str], by: Sequence[str] = ()) -> None:
        self.labels, self.by = labels, by
        self.outcomes = dict.fromkeys(Outcome, 0)
        self.duplicates = 0
        self.values = [Counter[str]() for _ in by]  # the reviews with each value of each column
        self._complaint = poles_of(labels)[1]
        self.database = sqlite3.connect("")  # SQLite deletes the file, even after a crash
        self.database.executescript((SQL / "schema.sql").read_text("utf-8"))

    def close(self) -> None:
        self.database.close()

    def add(self, review: Review, stars: float | None = None) -> bool:
        """Tells whether an earlier review had the same text."""
        (row, mentions), number = review, sum(self.outcomes.values())
        self.outcomes[_outcome(review)] += 1
        values = [*self._values(row.cells, row.line), None, None] if row.text else [None, None]
        is_duplicate = bool(row.text) and self._is_duplicate(row.text)
        doubt = _doubt(mentions, stars) if row.text and not is_duplicate else None
        figures = (number, bool(row.text), stars, *values[:2], doubt)
        self.database.execute("INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?)", figures)
        # Only this process ever reads the file. Pickle holds a text that mentions share once.
        self.database.execute("INSERT INTO contents VALUES (?, ?)", (number, pickle.dumps(review)))
        self.database.executemany(
            "INSERT INTO opinions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(number, at, *self._opinion(mention)) for at, mention in enumerate(mentions)],
        )
        return is_duplicate

    def review(self, number: int) -> Review:
        query = self.database.execute("SELECT pickled FROM contents WHERE id = ?", [number])
        return pickle.loads(query.fetchone()[0])

    def reviews(self) -> Iterator[Review]:
        return map(self.review, range(sum(self.outcomes.values())))

    def least_sure(self, most: int) -> Iterator[Review]:
        query = "SELECT id FROM reviews WHERE doubt IS NOT NULL ORDER BY doubt DESC, id LIMIT ?"
        return (self.review(number) for (number,) in self.database.execute(query, [most]))

    def said(self) -> Iterator[Said]:
        query = "SELECT aspect, words, is_pointed_at, is_complaint FROM opinions"
        return map(Said._make, self.database.execute(query))

    def _opinion(self, mention: Mention) -> tuple[object, ...]:
        found, first, last = mention
        label = self.labels.index(found.label or "")
        # A clear quote is sure, is read at a glance, and says more than its marked words.
        start, end = mention.aspect or mention.words or (first, first)
        clarity = mention.sureness + (end - start + 8 <= last - first <= GLANCE)
        wording = crc32(found.text[first : min(last, first + GLANCE)].encode())
        return label, clarity, wording, *mention.said[:3], label == self._complaint

    def _values(self, cells: Mapping[str, object], line: int) -> Iterator[str]:
        for column, counts in zip(self.by, self.values, strict=True):
            value = groups.value_of(cells.get(column), column, len(counts))
            # Half of a character, which JSON can hold and UTF-8 cannot, stays an escape.
            value = value.encode(errors="backslashreplace").decode()
            counts[value] += 1
            if len(counts) > groups.MOST_VALUES:
                raise SentihopError(
                    f"--by {column} has more than {groups.MOST_VALUES:,} different values by line "
                    f"{line}. Name a column that many reviews share, such as a product or a date."
                )
            yield value

    def _is_duplicate(self, text: str) -> bool:
        key = blake2b(text_key(text).encode(), digest_size=16).digest()
        is_new = self.database.execute("INSERT OR IGNORE INTO texts VALUES (?)", [key]).rowcount
        self.duplicates += not is_new
        return not is_new


def _doubt(mentions: Sequence[Mention], stars: float | None) -> float | None:
    """A review with few stars and no opinion is the likeliest mistake of all."""
    if mentions:
        return 1 - min(mention.sureness for mention in mentions)
    return 1 if stars is not None and stars <= FEW_STARS else None


def _outcome(review: Review) -> Outcome:
    if review.row.text:
        return Outcome.WITH_OPINIONS if review.mentions else Outcome.WITHOUT_OPINIONS
    return Outcome.EMPTY if review.row.reason == NO_TEXT else Outcome.UNREADABLE
