"""The reviews and their opinions, in a temporary database on disk, so that memory stays flat."""

import pickle
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from sentihop.reviews.findings.clarity import clarities
from sentihop.reviews.findings.review import Mention, Review
from sentihop.reviews.findings.summary import Outcome
from sentihop.reviews.findings.themes.topics import Topic

SQL = Path(__file__).with_name("sql")
TOPIC = ", ".join(Topic._fields)  # its columns in the table `opinions`
OPENING = 160  # characters by which a sentence is known again


class ReviewStore:
    def __init__(self, labels: list[str]) -> None:
        self.labels, self.outcomes, self.duplicates = labels, dict.fromkeys(Outcome, 0), 0
        self.database = sqlite3.connect("")  # SQLite deletes the file, even after a crash
        self.database.executescript((SQL / "schema.sql").read_text("utf-8").format(topic=TOPIC))

    def close(self) -> None:
        self.database.close()

    def add(self, review: Review) -> None:
        self.outcomes[review.outcome] += 1
        self.duplicates += review.is_duplicate
        # Only this process ever reads the file. Pickle holds a text that mentions share once.
        number, pickled = review.number, pickle.dumps(review)
        self.database.execute("INSERT INTO reviews VALUES (?, ?)", (number, pickled))
        source = number or 0
        rated = zip(review.mentions, clarities(review.mentions), strict=True)
        self.database.executemany(
            f"INSERT INTO opinions VALUES (?, ?, ?, ?, ?{', ?' * len(Topic._fields)})",
            [
                (number, at, *self._opinion(mention, clarity), *mention.topic(source))
                for at, (mention, clarity) in enumerate(rated)
            ],
        )

    def review(self, number: int) -> Review:
        query = self.database.execute("SELECT pickled FROM reviews WHERE number = ?", [number])
        return pickle.loads(query.fetchone()[0])

    def text_of(self, number: int) -> str:
        return self.review(number).row.text

    def reviews(self) -> Iterator[Review]:
        """All of them in their order, whether they count or not."""
        query = self.database.execute("SELECT pickled FROM reviews ORDER BY rowid")
        return (pickle.loads(pickled) for (pickled,) in query)

    def topics(self) -> Iterator[Topic]:
        query = f"SELECT {TOPIC} FROM opinions ORDER BY rowid"
        return map(Topic._make, self.database.execute(query))

    def _opinion(self, mention: Mention, clarity: float) -> tuple[object, ...]:
        found, first, last = mention.prediction, mention.first, mention.last
        label = self.labels.index(found.label or "")
        wording = crc32(found.text[first : min(last, first + OPENING)].encode())
        return label, clarity, wording
