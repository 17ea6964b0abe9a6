"""The one column that a reader takes for the text, or the message that says why there is none."""

import re
from collections.abc import Mapping, Sequence

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions, spelled
from sentihop.formats.columns import USUAL_NAMES, named_columns, no_column, quoted_names
from sentihop.formats.input_file import InputFile
from sentihop.formats.tables.header import is_header
from sentihop.formats.tables.prose import Contents
from sentihop.formats.tables.text_columns import Sample, Sign, signs, text_columns

_CODE = re.compile(r"(?:q|qid|v|column_)\d\S*", re.IGNORECASE)


class SeveralTextColumns(SentihopError):
    """A table has several columns of text, and the reader takes one."""

    def __init__(self, message: str, columns: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.columns = list(columns)


def choose_text(
    source: InputFile,
    columns: Sequence[str],
    sample: Sample,
    options: ReadOptions,
    header_line: int | None,
    questions: Mapping[str, object],
) -> list[str]:
    """The text's column, and then any others of prose. A doubt is an error, never a guess.

    `questions` is the row under a survey's header, which says what codes such as `Q7` stand for.
    """
    roles = named_columns(columns, options)
    named = roles.pop("text")
    if options.text is not None:
        found = [name for name in named if not _holds_no_text(name, sample)]
        is_clear = len(found) == 1
    else:
        free = [name for name in columns if not any(name in names for names in roles.values())]
        found, is_clear = _found(free, sample, questions)
        is_sure = header_line is None or questions or {*found} & {*named}
        found = found if is_sure or is_header(columns, found, sample) else []
        if len(columns) == len(named) == 1 and not _holds_no_text(named[0], sample):
            return named  # however many answered only `no`
    if found and is_clear:
        return found
    if found:
        message = (
            f"the text could be in any of the columns {quoted_names(found)}. "
            f"Choose with {spelled('text')}."
        )
        raise SeveralTextColumns(str(source.error(message, header_line)), found)
    if not named:
        wanted = [options.text] if options.text else USUAL_NAMES["text"][:3]
        raise source.error(no_column("text", wanted, columns, header_line), header_line)
    first = Contents(row.get(named[0]) for row in sample).filled[0]
    raise source.error(
        f"the column {named[0]!r} holds no text, but values such as {str(first)[:40]!r}. The "
        f"columns are {quoted_names(columns)}. Name the one with the texts with {spelled('text')}.",
        header_line,
    )


def _found(
    columns: list[str], sample: Sample, questions: Mapping[str, object]
) -> tuple[list[str], bool]:
    """The columns of prose, and whether the first is the text, as one with a usual name is."""
    coded = {name for name in columns if questions.get(name) and _CODE.fullmatch(name)}
    column_of = {f"{name} {questions[name]}" if name in coded else name: name for name in columns}
    sample = [{full: row.get(name) for full, name in column_of.items()} for row in sample]
    texts = text_columns(list(column_of), sample)
    sign_of = signs(texts, sample)
    usual = [name for name in texts if sign_of[name] in (Sign.USUAL_NAME, Sign.FURTHER_NAME)]
    if len(usual) == 1:
        texts.sort(key=lambda name: name not in usual)
    return [column_of[name] for name in texts], 1 in (len(usual), len(texts))


def _holds_no_text(column: str, sample: Sample) -> bool:
    """Whether no cell is a text. One is enough for a column that the user has named."""
    cells = Contents(row.get(column) for row in sample)
    return bool(cells.filled) and not cells.texts
