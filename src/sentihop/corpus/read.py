"""Reading a file of any format, for the pipeline and for every command. See docs/formats.md."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example, Opinion
from sentihop.corpus.options import ReadOptions, spelled
from sentihop.formats import terms
from sentihop.formats.input_file import InputFile, name_of
from sentihop.formats.marks.marked import UNKNOWN_MARK
from sentihop.formats.readers.label_studio import UNSURE
from sentihop.formats.recognition import open_rows
from sentihop.formats.rows import WITHOUT_ASPECTS, RowStream

_RECOGNISE = ReadOptions()


@dataclass(frozen=True)
class Corpus:
    """All that was read from a file, and all that was not."""

    format: str
    columns: list[str]
    roles: dict[str, str]  # "text", "aspect", "label", "start" and so on -> the column with it
    has_aspects: bool
    header_line: int | None = None
    examples: list[Example] = field(default_factory=list)  # conflict and unlabelled ones too
    lines: list[int] = field(default_factory=list)  # of each example
    # Every text, those without aspects too. In a file with aspects, each distinct text once.
    sentences: list[str] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=dict)  # reason -> lines
    repaired: dict[str, list[int]] = field(default_factory=dict)
    # In a file with aspects, every opinion: several on one aspect, and those that name none.
    opinions: list[Opinion] = field(default_factory=list)
    unit: str = "line"  # what the numbers in `lines`, `skipped` and `repaired` count
    is_corrections: bool = False  # its labels began as a model's answers, in `analyze --unsure`


@contextmanager
def stream_rows(path: Path | str, options: ReadOptions = _RECOGNISE) -> Iterator[RowStream]:
    """Open a file, a pipe or standard input (`-`) for reading row by row.

        with stream_rows(path) as rows:
            print(rows.columns, rows.has_aspects)
            for row in rows:
                print(row.line, row.cells, row.example or row.reason)

    Every row that is not blank comes out, in order, with an example or the reason it has none.
    CSV, TSV, JSON Lines, Parquet and plain text take constant memory. A fault in the file as a
    whole raises `SentihopError`, on opening or, if it lies further on, while iterating.
    """
    with ExitStack() as stack:
        yield open_rows(InputFile(Path(path), options.encoding, stack), options)


def read_corpus(path: Path | str, options: ReadOptions = _RECOGNISE) -> Corpus:
    """Read a whole file, in file order. One that gives no example at all is an error."""
    with stream_rows(path, options) as rows:
        corpus = Corpus(rows.format, rows.columns, rows.roles, rows.has_aspects, rows.header_line)
        is_corrections = rows.is_corrections or UNSURE in rows.columns
        corpus = replace(corpus, unit=rows.unit, is_corrections=is_corrections)
        for row in rows:
            corpus.opinions.extend(row.opinions)
            if corpus.has_aspects and row.example and not row.opinions:
                corpus.opinions.append(Opinion(*row.example[:4]))
            if row.text:
                corpus.sentences.append(row.text)
            if row.example is not None:
                corpus.examples.append(row.example)
                corpus.lines.append(row.line)
            elif row.reason and row.reason != WITHOUT_ASPECTS:
                corpus.skipped.setdefault(row.reason, []).append(row.line)
            for repair in row.repairs:
                corpus.repaired.setdefault(repair, []).append(row.line)
    if not corpus.examples:
        raise SentihopError(f"{name_of(Path(path))}: {_why_empty(corpus, rows.list_column)}")
    if corpus.has_aspects:
        return replace(corpus, sentences=list(dict.fromkeys(corpus.sentences)))
    return corpus


def _why_empty(corpus: Corpus, list_column: str | None) -> str:
    if not corpus.skipped:
        if corpus.sentences:
            return "marks no aspect in any text. To read the texts alone, pass --aspect-column ''."
        return "has no rows. Add at least one text under the header."
    reason, lines = max(corpus.skipped.items(), key=lambda item: len(item[1]))
    remedy = "Mend those rows."
    if list_column and reason in (terms.NOT_FOUND, terms.NO_ASPECT, UNKNOWN_MARK):
        remedy = (
            f"The column {list_column!r} was read as lists of aspects, and its layout may "
            "be none that docs/formats.md knows. To ignore it, pass --aspect-column ''."
        )
    elif reason == terms.NOT_FOUND and corpus.format not in ("semeval", "triplets", "arts"):
        remedy = (
            f"If the column {corpus.roles['aspect']!r} holds labels, say so with "
            f"{spelled('label')}; to ignore it, pass --aspect-column ''."
        )
    place = f"{corpus.unit} {lines[0]}"
    return f"no row gives an example. Most often, as in {place}, {reason}. {remedy}"
