"""Finding the reviews where they lie deep in a table's records, as in the exports of most sites."""

from collections.abc import Iterator
from typing import NamedTuple

from sentihop.corpus.options import ReadOptions, spelled
from sentihop.formats import limits
from sentihop.formats.columns import columns_of, key_of, name_words
from sentihop.formats.input_file import InputFile
from sentihop.formats.marks.lists import list_column
from sentihop.formats.rows import Record, peek
from sentihop.formats.tables import paths
from sentihop.formats.tables.prose import Contents
from sentihop.formats.tables.text_columns import Sign, signs

_OF_THE_WRITER = ("user.", "author.", "reviewer.")


class Table(NamedTuple):
    columns: list[str]
    records: Iterator[Record]
    inner: list[str]  # the columns among which the text is
    text: str | None  # the one that the user named
    is_renumbered: bool = False


class _Place(NamedTuple):
    """A column of texts."""

    lists: tuple[str, ...]  # the paths of the lists that lead to it, each within the one before
    column: str
    sign: Sign
    is_named: bool = False

    @property
    def path(self) -> str:
        return ".".join(dict.fromkeys([*self.lists, self.column]))

    def doubt(self, wanted: str | None) -> tuple[int, ...]:
        """The best place sorts first. Only a list named `reviews` beats a record's own text."""
        is_status = not self.lists and key_of(self.column) == "message"  # of an API's answer
        lists = [path for path in self.lists if not path.startswith(_OF_THE_WRITER)]
        is_reviews = any({"review", "reviews"} & {*name_words(path)} for path in lists)
        return (
            key_of(self.path) != key_of(wanted or ""),
            is_status or self.sign == Sign.CELLS_ALONE,
            not is_reviews,
            len(self.lists),
            self.sign,
        )


def table_of_reviews(
    source: InputFile, columns: list[str], records: Iterator[Record], options: ReadOptions
) -> Table:
    """Flatten the table, unless its text and all that the user names are columns already."""
    head, records = peek(records)
    table = Table(columns, records, columns, options.text)
    flat = list(paths.flattened(head))
    if all(a.cells == b.cells for a, b in zip(head, flat, strict=True)) and not _lists(flat):
        return table
    best = _surest(source, flat, options.text)
    inner = _columns(flat)
    named = {key_of(name) for name in (options.label, options.aspect) if name}
    names_a_path = bool((named - set(map(key_of, columns))) & set(map(key_of, inner)))
    if best is None or not (best.lists or best.column not in columns or names_a_path):
        return table
    records, entries = paths.flattened(records), flat
    for path in best.lists:
        entries = paths.entries(entries, path)
        inner = _columns(entries)
        flat = list(paths.unlisted(flat, path, set(inner)))
        records = paths.unlisted(records, path, set(inner))
    text = best.column if best.is_named else None
    return Table(_columns(flat), records, inner, text, bool(best.lists))


def _surest(source: InputFile, head: list[Record], wanted: str | None) -> _Place | None:
    places = list(_places(head, (), wanted))
    if wanted and places[1:]:  # it means the column that is shown where nothing is named
        usual = min(_places(head, (), None), key=lambda place: place.doubt(None), default=None)
        shown = [p for p in places if usual and (p.lists, p.column) == (usual.lists, wanted)]
        places = shown or places
    best = min(places, key=lambda place: place.doubt(wanted), default=None)
    equal = [place for place in places if best and place.doubt(wanted) == best.doubt(wanted)]
    if len({place.path if place.is_named else place.lists for place in equal}) > 1:
        listed = ", ".join(repr(place.path) for place in equal[:20])
        raise source.error(f"the text could be in any of {listed}. Choose with {spelled('text')}.")
    return best


def _places(head: list[Record], lists: tuple[str, ...], wanted: str | None) -> Iterator[_Place]:
    """The columns of texts at every depth. `wanted` may start at any level, or name a list."""
    columns, sample = _columns(head), [record.cells for record in head]
    found = signs(columns, sample)
    is_named = wanted is not None and not (lists and key_of(wanted) in paths.endings(lists))
    if wanted and is_named:
        named = [name for name in columns if key_of(wanted) in paths.endings([*lists, name])]
        found = dict.fromkeys(named, Sign.USUAL_NAME)
    for name, sign in found.items():
        cells = Contents(row.get(name) for row in sample)
        # A list of tokens or of tags is no list of reviews.
        if cells.has_phrases(names_count=True) if lists else cells.texts:
            yield _Place(lists, name, sign, is_named)
    seen = {list_column(columns, head, list(found), ReadOptions()) if found else None}
    for path in _lists(head) if len(lists) < limits.PATH_STEPS else ():
        if path not in seen:
            entries = paths.entries(head, path)[: limits.FIRST_RECORDS]
            is_plain = any(path in entry.cells for entry in entries)
            seen |= {*_columns(entries)} if is_plain else set()  # the lists beside it came along
            yield from _places(entries, (*lists, path), wanted)


def _lists(head: list[Record]) -> list[str]:
    return columns_of(
        {name: cell for name, cell in record.cells.items() if isinstance(cell, list)}
        for record in head
    )


def _columns(records: list[Record]) -> list[str]:
    return columns_of(record.cells for record in records)
