"""Reading a file of any format, for the pipeline and for every command. See docs/formats.md."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from sentihop.core.errors import SentihopError
from sentihop.core.records import ROBUSTNESS, SPLITS, Example, Opinion
from sentihop.corpus.options import ReadOptions, spelled
from sentihop.formats import terms
from sentihop.formats.input_file import InputFile, name_of
from sentihop.formats.marks.marked import UNKNOWN_MARK
from sentihop.formats.readers.label_studio import UNSURE
from sentihop.formats.recognition import open_rows
from sentihop.formats.rows import WITHOUT_ASPECTS, RowStream

NO_LABEL = "it has no label"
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
            if row.text:
                corpus.sentences.append(row.text)
            if example := row.example:
                corpus.examples.append(example)
                corpus.lines.append(row.line)
                if corpus.has_aspects and not row.opinions:
                    opinion = Opinion(example.text, example.start, example.end, example.label)
                    corpus.opinions.append(opinion)
            elif row.reason and row.reason != WITHOUT_ASPECTS:
                corpus.skipped.setdefault(row.reason, []).append(row.line)
            for repair in row.repairs:
                corpus.repaired.setdefault(repair, []).append(row.line)
    if not corpus.examples:
        raise SentihopError(f"{name_of(Path(path))}: {_why_empty(corpus, rows.list_column)}")
    if corpus.has_aspects:
        return replace(corpus, sentences=list(dict.fromkeys(corpus.sentences)))
    return corpus


def read_training_file(
    path: Path, name: str, role: str, has_aspects: bool, options: ReadOptions
) -> tuple[str, Corpus]:
    """The file's split and its labelled examples. Errors call the file `name`.

    A role is a split, or else the label of every line of a training file, as in MR's two.
    """
    is_split = role in (*SPLITS, ROBUSTNESS)
    try:
        corpus = read_corpus(path, options if is_split else ReadOptions(format="text"))
    except SentihopError as error:
        raise SentihopError(str(error).replace(str(path), name)) from None
    if corpus.has_aspects != has_aspects:
        found, belongs = ("has", "aspect") if corpus.has_aspects else ("has no", "sentence")
        raise SentihopError(
            f"{name} {found} aspects. List its dataset under {belongs}_datasets, "
            "or see how it is read with `sentihop inspect`."
        )
    examples = corpus.examples if is_split else [e._replace(label=role) for e in corpus.examples]
    rows = list(zip(corpus.lines, examples, strict=True))
    unlabelled = [line for line, example in rows if example.label is None]
    if len(unlabelled) == len(rows):
        has_spare_column = "label" not in corpus.roles and len(corpus.columns) > len(corpus.roles)
        remedy = "Add them"
        if has_spare_column and corpus.format != "semeval":
            remedy = f"Name their column with {spelled('label')}"
        raise SentihopError(
            f"{name} has no labels. {remedy}, or see how it is read with `sentihop inspect`."
        )
    return role if is_split else "train", replace(
        corpus,
        examples=[example for _, example in rows if example.label is not None],
        lines=[line for line, example in rows if example.label is not None],
        opinions=[opinion for opinion in corpus.opinions if opinion.label is not None],
        skipped=corpus.skipped | ({NO_LABEL: unlabelled} if unlabelled else {}),
    )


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
