"""What every reader produces: a stream of rows, each with an example or the reason it has none."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from sentihop.core.records import Example, Opinion
from sentihop.formats import limits

if TYPE_CHECKING:
    import pyarrow as pa

T = TypeVar("T")

# The reason given for a text whose list of aspects is empty. Nothing is lost, so it is no skip.
WITHOUT_ASPECTS = "the sentence has no aspects"


class Row(NamedTuple):
    """One row of a file. Exactly one of `example` and `reason` is set."""

    line: int  # where the row starts, from 1, counted in `RowStream.unit`
    cells: Mapping[str, object]  # column name -> value, as the file has it
    text: str  # empty if the row has no usable text
    example: Example | None
    reason: str | None = None
    repairs: tuple[str, ...] = ()
    # Where the file says more than `example` holds. A row without an example may have them too.
    opinions: tuple[Opinion, ...] = ()


class Record(NamedTuple):
    """A row of a table before it is interpreted, with what its reader had to say about it."""

    line: int
    cells: Mapping[str, object]
    reason: str | None = None
    repairs: tuple[str, ...] = ()


@dataclass(frozen=True)
class RowStream:
    """An open file. Iterate over it, once, for its rows."""

    format: str
    columns: list[str]  # the keys of `Row.cells`; a JSON object or an overlong row may have others
    roles: dict[str, str]  # "text", "aspect", "label", "start" and so on -> the column with it
    rows: Iterable[Row]
    header_line: int | None = None  # of a CSV file or a sheet; what stands above it is not read
    schema: "pa.Schema | None" = None  # the columns' types, where the file states them
    unit: str = "line"  # "row" in Excel and Parquet, "record" in JSON that has several on a line
    # Where the text was not named: the other columns of prose, such as `pros` beside `comment`.
    other_texts: Sequence[str] = ()
    questions: Mapping[str, object] = field(default_factory=dict)  # a survey's second header row
    list_column: str | None = None  # the file's column whose lists the aspects were taken from
    is_corrections: bool = False  # it is a sheet of `analyze --unsure`

    @property
    def has_aspects(self) -> bool:
        return "aspect" in self.roles or "start" in self.roles

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)


def peek(records: Iterable[T]) -> tuple[list[T], Iterator[T]]:
    """The first records, which decide how a file is read, and then all records from the start."""
    rest = iter(records)
    head = list(islice(rest, limits.FIRST_RECORDS))
    return head, chain(head, rest)
