"""A review whose text stands in several columns. Each is read alone, and they count as one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sentihop.corpus.options import ReadOptions
from sentihop.formats.cells import NO_TEXT, interpret
from sentihop.formats.rows import Record, Row
from sentihop.reviews.findings.excerpts import moved
from sentihop.reviews.findings.fillers import is_filler
from sentihop.reviews.findings.headings import under_heading
from sentihop.reviews.findings.opinions.finder import Finder
from sentihop.reviews.findings.store import Mention, Part, Review
from sentihop.reviews.findings.titles import is_repeated

BREAK = "\n\n"
COLUMN = "text_column"  # of the outputs: it names the column in which an opinion stands
_OPTIONS = ReadOptions()


def joined(row: Row, columns: Sequence[str], title: str | None = None) -> tuple[Row, list[Part]]:
    """The row with the text of all these columns, but for fillers. Its cells stay as they are."""
    if len(columns) == 1 or not (row.text or row.reason == NO_TEXT):
        return row, [Part(columns[0], 0, len(row.text))]
    record = Record(row.line, row.cells, None, row.repairs)
    cells = {name: next(interpret([record], {"text": name}, _OPTIONS)) for name in columns}
    if faulty := [cell for cell in cells.values() if not cell.text and cell.reason != NO_TEXT]:
        return faulty[0], []
    filled = {name: cell.text for name, cell in cells.items() if cell.text}
    bodies = [text.lstrip() for name, text in filled.items() if name != title]
    if title in filled and any(is_repeated(filled[title].strip(), body) for body in bodies):
        del filled[title]
    texts = {name: text for name, text in filled.items() if not is_filler(text)} or filled
    parts, start = [], 0
    for name, text in texts.items():
        parts.append(Part(name, start, start + len(text)))
        start += len(text) + len(BREAK)
    return (row._replace(text=BREAK.join(texts.values()), reason=None) if texts else row), parts


def reviews_of(
    rows: Sequence[tuple[Row, list[Part]]], finder: Finder, verdicts: Mapping[str, str | None]
) -> list[Review]:
    """`verdicts` has what each column's heading says, if anything."""
    asked = [
        (number, part, row.text[part.start : part.end])
        for number, (row, parts) in enumerate(rows)
        for part in parts
        if row.text
    ]
    found: list[list[Mention]] = [[] for _ in rows]
    answers = finder.find([text for *_, text in asked])
    for (number, part, text), mentions in zip(asked, answers, strict=True):
        if verdict := verdicts[part.column]:
            mentions = under_heading(text, mentions, verdict, finder)
        whole = rows[number][0].text
        found[number] += (_within(whole, each._replace(part=part), part.start) for each in mentions)
    return [Review(row, mentions) for (row, _), mentions in zip(rows, found, strict=True)]


def in_its_cell(mention: Mention) -> tuple[str, Mention]:
    """The column in which an opinion stands, and the opinion with offsets into that cell."""
    assert mention.part
    column, start, end = mention.part
    return column, _within(mention.prediction.text[start:end], mention, -start)


def _within(text: str, mention: Mention, shift: int) -> Mention:
    if mention.prediction.text == text:
        return mention
    shifted = moved(mention, shift)
    return shifted._replace(prediction=replace(shifted.prediction, text=text))
