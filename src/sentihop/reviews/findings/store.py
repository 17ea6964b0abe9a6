"""Every review read so far, in a temporary database on disk, so that memory stays flat."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from sentihop.core.errors import SentihopError
from sentihop.core.records import Opinion
from sentihop.formats.cells import NO_TEXT
from sentihop.formats.rows import Row
from sentihop.predict.answers import FoundOpinion, Prediction
from sentihop.reviews.findings import groups
from sentihop.reviews.findings.phrases import Said, said_in
from sentihop.reviews.findings.repeats import REPEATED
from sentihop.reviews.findings.scales import Rating
from sentihop.reviews.findings.summary import Outcome, Span, poles_of
from sentihop.text.same_text import text_key

SQL = Path(__file__).with_name("sql")
FEW_STARS = 2
GLANCE = 160  # characters of a sentence that is read at a glance
OTHER_LANGUAGE = "the text is in another language than the model's"
_OUTCOMES: dict[str | None, Outcome] = {
    NO_TEXT: Outcome.EMPTY,
    OTHER_LANGUAGE: Outcome.OTHER_LANGUAGE,
    REPEATED: Outcome.REPEATED,
}


class Part(NamedTuple):
    """The cell of one column, which is `row.text[start:end]`."""

    column: str
    start: int
    end: int


class Mention(NamedTuple):
    """An opinion that was found and judged in the sentence `prediction.text[first:last]`."""

    prediction: Prediction
    first: int
    last: int
    part: Part | None = None  # in which it stands
    is_by_heading: bool = False  # its column's heading gave the label, and not the model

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

    def add(self, review: Review, rating: Rating | None = None) -> bool:
        """Tells whether an earlier review had the same text."""
        (row, mentions), number = review, sum(self.outcomes.values())
        self.outcomes[_outcome(review)] += 1
        values = [*self._values(row.cells, row.line), None, None] if row.text else [None, None]
        is_duplicate = bool(row.text) and self.has_met([text_key(row.text)])
        self.duplicates += is_duplicate
        doubt = _doubt(mentions) if row.text and not is_duplicate else None
        figures = (number, row.line, bool(row.text), *values[:2], doubt, *(rating or (None, None)))
        self.database.execute("INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)", figures)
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
        """A review with few stars and no opinion is the likeliest mistake of all."""
        query = (
            "SELECT id FROM reviews WHERE doubt < 1 OR (doubt = 1 AND stars <= ?) "
            "ORDER BY doubt DESC, id LIMIT ?"
        )
        return (self.review(at) for (at,) in self.database.execute(query, [FEW_STARS, most]))

    def has_met(self, keys: Iterable[str]) -> bool:
        """Whether any of them was given before."""
        digests = [[blake2b(key.encode(), digest_size=16).digest()] for key in keys]
        added = self.database.executemany("INSERT OR IGNORE INTO texts VALUES (?)", digests)
        return bool(digests) and added.rowcount < len(digests)

    def said(self) -> Iterator[Said]:
        query = "SELECT aspect, words, is_pointed_at, is_complaint FROM opinions"
        return map(Said._make, self.database.execute(query))

    def _opinion(self, mention: Mention) -> tuple[object, ...]:
        found, first, last, *_ = mention
        label = self.labels.index(found.label or "")
        # A clear quote is sure, is read at a glance, and says more than its marked words.
        start, end = mention.aspect or mention.words or (first, first)
        clarity = mention.sureness * (not mention.is_by_heading)
        clarity += end - start + 8 <= last - first <= GLANCE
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


def _doubt(mentions: Sequence[Mention]) -> float | None:
    """None where a heading gave an opinion: from such a correction, a model would learn wrongly."""
    if any(mention.is_by_heading for mention in mentions):
        return None
    return 1 - min((mention.sureness for mention in mentions), default=0)


def _outcome(review: Review) -> Outcome:
    if review.row.text:
        return Outcome.WITH_OPINIONS if review.mentions else Outcome.WITHOUT_OPINIONS
    return _OUTCOMES.get(review.row.reason, Outcome.UNREADABLE)
