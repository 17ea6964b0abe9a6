"""What `predict` and `analyze` write: the given columns and new ones, or the `--json` lines."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO

import pyarrow as pa

from sentihop.core.errors import SentihopError
from sentihop.formats.rows import Row, RowStream
from sentihop.formats.writing import writers
from sentihop.predict.rows import Answer, Tally

FORMATS = ("csv", "tsv", "jsonl", "parquet", "xlsx")  # by their suffixes
EXCEL_CSV = "excel-csv"  # with the byte-order mark, without which Excel takes UTF-8 for a code page
PREDICTIONS = "predictions"  # not a table: the lines of `--json`
DECIMALS = 6  # the models compute in float32


def forms_of(paths: Sequence[Path], chosen: str | None = None) -> list[tuple[Path, str]]:
    """Each output with its format. Of several, `chosen` is for those whose suffix allows it."""
    paths = list(dict.fromkeys(paths))
    if chosen is None or len(paths) < 2:
        return [(path, chosen or format_of(path)) for path in paths]
    others = set(FORMATS) - {"csv" if chosen == EXCEL_CSV else chosen}
    forms = [_suffix(path) if _suffix(path) in others else chosen for path in paths]
    if chosen not in forms:
        raise SentihopError(f"--output-format {chosen} fits none of the outputs. Leave it out.")
    return list(zip(paths, forms, strict=True))


def format_of(path: Path) -> str:
    """By the suffix. Standard output and pipes have none, and take CSV."""
    if (name := _suffix(path) or "csv") not in FORMATS:
        raise SentihopError(
            f"{path}: rows cannot be written as {path.suffix}. End the name in "
            ".csv, .tsv, .jsonl, .parquet or .xlsx, or choose one of these with --output-format."
        )
    return name


def _suffix(path: Path) -> str:
    name = path.suffix.lower().removeprefix(".")
    return "jsonl" if name == "ndjson" else name


def write_rows(file: IO[bytes], form: str, schema: pa.Schema, batches: writers.Batches) -> None:
    """`form` is one of FORMATS, or EXCEL_CSV."""
    if form == "jsonl":
        writers.write_json_lines(file, batches)
    elif form == "parquet":
        writers.write_parquet(file, schema, batches)
    elif form == "xlsx":
        from sentihop.formats.writing.workbook_writer import Sheet, write_workbook  # slow to import

        write_workbook(file, [Sheet("predictions", schema.names, batches)])
    else:
        file.write(BOM_UTF8 if form == EXCEL_CSV else b"")
        writers.write_delimited(file, schema, batches, "\t" if form == "tsv" else ",")


def schema_of(columns: Iterable[str]) -> pa.Schema:
    """Of the columns that describe an example or an opinion: a name tells its type."""

    def type_of(column: str) -> pa.DataType:
        if column.startswith("is_"):
            return pa.bool_()
        return pa.int64() if column.endswith(("start", "end")) else pa.string()

    return pa.schema((column, type_of(column)) for column in columns)


class AnswerWriter:
    def __init__(
        self, name: str, rows: RowStream, labels: list[str], form: str, added: Sequence[str] = ()
    ) -> None:
        """`added` are the keys of `Answer.as_json` that get a column, such as "aspect"."""
        self.name, self.form, self.given, self.added = name, form, set(rows.columns), added
        self.usual = [*added, "predicted_label", *(f"probability_{x}" for x in labels), "reason"]
        self.names = clear_of(rows.columns, self.usual)
        self.no_probabilities = [None] * len(labels)
        # A stream cannot know that a column holds only numbers, unless the file states its types.
        self.schema = rows.schema or pa.schema((column, pa.string()) for column in rows.columns)
        types = [*schema_of(added).types, pa.string(), *[pa.float64()] * len(labels), pa.string()]
        for column, kind in zip(self.names, types, strict=True):
            self.schema = self.schema.append(pa.field(column, kind))

    def write(self, file: IO[bytes], answered: Iterable[Sequence[Answer]], tally: Tally) -> None:
        if self.form == PREDICTIONS:
            writers.write_json_lines(file, ([a.as_json() for a in batch] for batch in answered))
            return
        notes = [
            f"{self.name} has a column {usual!r}, which is kept; the new one is {name!r}"
            for usual, name in zip(self.usual, self.names, strict=True)
            if usual != name
        ]
        tally.notes += [note for note in notes if note not in tally.notes]
        batches = (list(map(self._record, batch)) for batch in answered)
        write_rows(file, self.form, self.schema, batches)

    def _record(self, answer: Answer) -> dict[str, object]:
        row, prediction, _ = answer
        reason, shares = prediction.reason, prediction.probabilities
        if not row.cells.keys() <= self.given:
            reason = self._reason_with_surplus(row, reason)
        rounded = [round(p, DECIMALS) for p in shares.values()] if shares else self.no_probabilities
        added = map(answer.as_json().get, self.added) if self.added else ()
        values = [*added, prediction.label, *rounded, reason]
        return {**row.cells, **dict(zip(self.names, values, strict=True))}

    def _reason_with_surplus(self, row: Row, reason: str | None) -> str | None:
        """Cells that the header has no column for are never dropped."""
        surplus = {key: value for key, value in row.cells.items() if key not in self.given}
        clashes = [key for key in surplus if key in self.names]
        if self.form == "jsonl" and not clashes:
            return reason
        if reason:
            return f"{reason}; its other cells are {surplus}"
        raise writers.DoesNotFit(
            f"{self.name}, line {row.line}: the column {(clashes or list(surplus))[0]!r:.60} "
            "first appears here, too late for the output to have a place for it. Add it to the "
            f"first row, or {'rename it' if clashes else 'write JSON Lines'}."
        )


def clear_of(given: list[str], wanted: list[str]) -> list[str]:
    """The wanted names, with a number added to any that is taken, even in another case."""
    taken, names = {name.strip().casefold() for name in given}, []
    for usual in wanted:
        name, number = usual, 1
        while name.casefold() in taken:
            number += 1
            name = f"{usual}_{number}"
        taken.add(name.casefold())
        names.append(name)
    return names
