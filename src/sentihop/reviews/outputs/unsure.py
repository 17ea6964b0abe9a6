"""The reviews that the model is least sure of, for a person to correct and `sentihop add` to read.

A review comes with all of its opinions, since training takes what is not marked for no opinion.
"""

import heapq
import json
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from sentihop.core.errors import SentihopError
from sentihop.formats.readers import label_studio
from sentihop.formats.tables.corrections import COLUMNS, OFFSETS
from sentihop.predict.table import EXCEL_CSV, write_rows
from sentihop.reviews.findings.analysis import Analysis
from sentihop.reviews.findings.review import Review
from sentihop.reviews.findings.summary import Span

FORMATS = {".xlsx": "xlsx", ".csv": EXCEL_CSV, ".json": "label-studio"}
LONGEST = 1500  # characters. Of a longer review, only the least sure opinion's sentence is given.
FEW_STARS = 2
WIDTHS = {"text": 90, "aspect": 22, "opinion": 32}


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise SentihopError(
            f"--unsure {path}: end the name in .xlsx or .csv for a spreadsheet, "
            "or in .json for Label Studio."
        )
    return FORMATS[path.suffix.lower()]


def write_unsure(file: IO[bytes], analysis: Analysis, form: str, limit: int) -> None:
    doubtful = (r for r in analysis.store.reviews() if _is_worth_correcting(r, analysis))
    reviews = map(_shortened, heapq.nsmallest(limit, doubtful, key=_sureness))
    if form == "label-studio":
        file.write(json.dumps(list(map(_task, reviews)), indent=1).encode())
    elif form == "xlsx":
        from sentihop.formats.writing.workbook_writer import Sheet, write_workbook  # slow to import

        write_workbook(file, [Sheet("corrections", COLUMNS, map(_rows, reviews), WIDTHS)])
    else:
        schema = pa.schema((column, pa.string()) for column in COLUMNS)
        write_rows(file, form, schema, map(_rows, reviews))


def _is_worth_correcting(review: Review, analysis: Analysis) -> bool:
    """A review with few stars and no opinion is the likeliest mistake of all.

    From an opinion that a heading gave, a model would learn wrongly.
    """
    if review.number is None or review.is_duplicate:
        return False
    if not review.mentions:
        return analysis.table.stars[review.number] <= FEW_STARS
    return not any(mention.is_by_heading for mention in review.mentions)


def _sureness(review: Review) -> float:
    return min((mention.sureness for mention in review.mentions), default=0)


def _shortened(review: Review) -> Review:
    """Its mentions get offsets into the text that is written, whichever column they are from."""
    text, (first, last) = review.row.text, (0, len(review.row.text))
    mentions = [mention.moved(text, mention.part.start) for mention in review.mentions]
    if len(text) > LONGEST and mentions:
        first, last = min(mentions, key=lambda mention: mention.sureness).excerpt
    elif len(text) > LONGEST:
        last = len(text[:LONGEST].rsplit(" ", 1)[0])
    inside = [
        mention.moved(text[first:last], -first)
        for mention in mentions
        if all(first <= start and end <= last for start, end in mention.marked)
    ]
    return review._replace(row=review.row._replace(text=text[first:last]), mentions=inside)


def _rows(review: Review) -> list[dict[str, object]]:
    row, keys = review.row, ("aspect", "opinion", "label", *OFFSETS)
    return [
        {"line": row.line, "text": row.text, "sureness": round(mention.sureness, 2)}
        | {key: getattr(mention.prediction, key, None) for key in keys}
        for mention in review.mentions
    ] or [{"line": row.line, "text": row.text}]


def _task(review: Review) -> dict[str, object]:
    sureness = round(_sureness(review), 2)
    data = {"text": review.row.text, "line": review.row.line, label_studio.UNSURE: sureness}
    results = {json.dumps(result): result for result in _results(review)}  # an aspect once
    prediction = {"model_version": "sentihop", "score": sureness, "result": [*results.values()]}
    return {"data": data, "predictions": [prediction]}


def _results(review: Review) -> Iterator[dict[str, Any]]:
    def region(control: str, span: Span, label: str | None) -> dict[str, Any]:
        text = review.row.text[span[0] : span[1]]
        value = {"start": span[0], "end": span[1], "text": text, "labels": [label]}
        names = {"id": f"{control}-{span[0]}-{span[1]}-{label}", "from_name": control}
        return names | {"to_name": "text", "type": "labels", "value": value}

    for mention in review.mentions:
        label = mention.prediction.label
        if mention.words:
            yield (words := region(label_studio.WORDS, mention.words, label))
            if mention.aspect:
                yield (aspect := region(label_studio.ASPECT, mention.aspect, label_studio.ASPECT))
                ends = {"from_id": words["id"], "to_id": aspect["id"]}
                yield ends | {"type": "relation", "direction": "right"}
        elif mention.aspect:
            yield region("label", mention.aspect, label)
