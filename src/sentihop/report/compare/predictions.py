"""Another system's predictions, from any file that `formats` reads."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import stream_rows
from sentihop.formats import terms
from sentihop.formats.cells import as_text, clean_label, given_offsets, interpret
from sentihop.formats.columns import FURTHER_NAMES, USUAL_NAMES, column_named, key_of
from sentihop.formats.input_file import name_of
from sentihop.formats.readers.plain import MARKER, SEVERAL_MARKERS
from sentihop.formats.rows import WITHOUT_ASPECTS, Record, Row, RowStream
from sentihop.formats.writing.formulas import inert

OPTION = "--prediction-column"

# Names of columns, as `key_of` spells them.
_KIND = "(labels?|sentiment|polarity|class)?"
_PREDICTION = re.compile(rf"\w*?(preds?|predict|predicted|predictions?){_KIND}\d*")
_LABEL = {*USUAL_NAMES["label"], *FURTHER_NAMES["label"]}
_SEED = ("seed", "randomseed", "run")
_CONFIDENCE = ("confidence", "probability", "prob")
_NO_PREDICTION = re.compile(
    r"\w*(gold|true|truth|expected|actual|prob|confidence|score)\w*|\w*id|index|split|reason|"
    + "|".join(_SEED)
)


class Guess(NamedTuple):
    """One row: what the system says of an aspect, or of a whole text."""

    line: int
    text: str
    term: str
    start: int | None  # only if the file says where the term is
    label: str | None
    confidence: float | None = None
    fault: str | None = None  # why the row has no text


@dataclass(frozen=True)
class PredictionFile:
    name: str
    unit: str  # what `Guess.line` counts
    column: str  # of the predictions
    has_aspects: bool
    may_be_gold: bool  # the column is called `label` or so, and the user did not choose it
    spare_columns: list[str]  # those that might hold predictions too
    runs: dict[str | None, list[Guess]]  # by seed, if the file has a column of them


def read_predictions(path: Path, reading: ReadOptions, column: str | None) -> PredictionFile:
    name = name_of(path)
    # The readers would take the gold labels, where a file has those too.
    reading = reading.model_copy(update={"label": "", "ignore_case": True})
    with stream_rows(path, reading) as opened:
        rows = opened if opened.has_aspects else _with_offsets(opened, reading)
        taken = {given for role, given in rows.roles.items() if role != "label"}
        free = [head for head in rows.columns if head not in taken]
        chosen = _prediction_column(name, free, column)
        by_key = {key_of(head): head for head in rows.columns}
        seeds = next((by_key[key] for key in _SEED if key in by_key), None)
        runs: dict[str | None, list[Guess]] = {}
        for row in rows:
            if row.reason == WITHOUT_ASPECTS:
                continue
            seed = clean_label(as_text(row.cells.get(seeds))) if seeds else None
            if seeds and seed is None:
                fault = row.reason if not row.text else f"the column {seeds!r} is empty"
                raise SentihopError(
                    f"{name}, {rows.unit} {row.line}: {fault}, so the row belongs to no run. "
                    "Give every row its seed."
                )
            runs.setdefault(seed, []).append(_guess(row, rows, chosen, by_key))
    if not runs:
        raise SentihopError(f"{name} has no predictions. Give a row for each test example.")
    may_be_gold = column is None and key_of(chosen) in _LABEL
    spare = [head for head in free if head != chosen and not _NO_PREDICTION.fullmatch(key_of(head))]
    return PredictionFile(name, rows.unit, chosen, rows.has_aspects, may_be_gold, spare, runs)


def _with_offsets(rows: RowStream, reading: ReadOptions) -> RowStream:
    """The readers leave `start` and `end` alone where there is no term. Here they are a span."""
    spans = {
        role: column
        for role in ("start", "end")
        for column in rows.columns
        if key_of(column) in (*USUAL_NAMES[role], *FURTHER_NAMES[role])
    }
    if len(spans) < 2:
        return rows
    records = (Record(row.line, row.cells, row.reason) for row in rows)
    roles = rows.roles | spans
    return replace(rows, roles=roles, rows=interpret(records, roles, reading))


def _prediction_column(name: str, columns: list[str], named: str | None) -> str:
    """A column that calls itself a prediction comes before one that is called a label."""
    if named:
        return column_named(named, columns, f"{name}: {OPTION}")
    keys = {head: key_of(head) for head in columns if not _NO_PREDICTION.fullmatch(key_of(head))}
    found = [head for head, key in keys.items() if _PREDICTION.fullmatch(key)]
    found = found or [head for head, key in keys.items() if key in _LABEL]
    if len(found) == 1:
        return found[0]
    shown = ", ".join(f"{head!r:.40}" for head in (found or columns)[:20]) or "none"
    doubt = (
        f"the predictions could be in any of the columns {shown}"
        if found
        else f"no column is named 'prediction' or 'label' (spare columns: {shown})"
    )
    raise SentihopError(f"{name}: {doubt}. Name the column of predictions with {OPTION}.")


def _guess(row: Row, rows: RowStream, column: str, by_key: Mapping[str, str]) -> Guess:
    # The three-line format's reader knows what its -1, 0 and 1 stand for.
    is_marked = rows.format == "three_line"
    label = row.example.label if is_marked and row.example else _label(row.cells.get(column))
    if not row.text:
        return Guess(row.line, "", "", None, label, fault=row.reason)
    term, start, end = (
        as_text(row.cells.get(rows.roles.get(role, ""))).strip()
        for role in ("aspect", "start", "end")
    )
    text, place = row.text, None
    if term and MARKER in text:
        place = text.index(MARKER) if text.count(MARKER) == 1 else None
        text = text.replace(MARKER, term)
    elif row.example and row.example.aspect:
        term = row.example.aspect
        is_placed = start or "ordinal" in rows.roles or is_marked
        place = row.example.start if is_placed and SEVERAL_MARKERS not in row.repairs else None
    elif (offsets := given_offsets(start, end, term)) and inert(text[1:]) == text:
        # The apostrophe that keeps a spreadsheet from running the text has moved the term along.
        span = terms.place(text[1:], term, offsets, True).span
        text, place = text[1:], span[0] if span else None
    return Guess(row.line, text, term, place, label, _confidence(row.cells, label, by_key))


def _label(cell: object) -> str | None:
    return clean_label(as_text(cell[0] if isinstance(cell, list) and len(cell) == 1 else cell))


def _confidence(
    cells: Mapping[str, object], label: str | None, by_key: Mapping[str, str]
) -> float | None:
    """The probability of the predicted label, as `predict` writes it or in a column of its own."""
    shares = cells.get(by_key.get("probabilities", ""))
    keys = (key_of(f"probability_{label}"), *_CONFIDENCE)
    given = next((cells.get(by_key[key]) for key in keys if key in by_key), None)
    cell = as_text(shares.get(label) if isinstance(shares, dict) else given)
    try:
        number = float(cell.replace(",", "."))  # under 1, a comma can only be a decimal one
    except ValueError:
        return None
    return number if 0 <= number <= 1 else None
