"""Properties that hold for every format."""

import csv
import io
import json
import sys
from contextlib import suppress
from itertools import islice
from types import SimpleNamespace
from xml.etree import ElementTree

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example
from sentihop.corpus.read import read_corpus, stream_rows
from sentihop.formats import terms

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=20)

PIECES = [
    "tea",
    "NA",
    "café",
    "好",
    "😀",
    " ",
    "\n",
    "\t",
    ",",
    ";",
    '"',
    "'",
    "<",
    "&",
    "\\",
    "12",
]
contexts = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
examples = st.builds(
    lambda before, term, after, label: Example(
        before + term + after, len(before), len(before + term), label
    ),
    contexts,
    st.sampled_from(["tea", "wine list", '15" screen', "crêpe"]),
    contexts,
    st.sampled_from(["positive", "very bad", "3", None]),
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("read") / "data"


def write_delimited(file, rows, delimiter=",", encoding="utf_8"):
    with file.open("w", newline="", encoding=encoding) as out:
        csv.writer(out, delimiter=delimiter).writerows([rows[0], *(row.values() for row in rows)])


def write_excel(file, rows):
    workbook = openpyxl.Workbook()
    for values in [rows[0], *(row.values() for row in rows)]:
        workbook.active.append(list(values))
    workbook.save(file)


def write_semeval(file, rows):
    root = ElementTree.Element("sentences")
    for row in rows:
        sentence = ElementTree.SubElement(root, "sentence")
        ElementTree.SubElement(sentence, "text").text = row["text"]
        given = {key: str(value) for key, value in row.items() if value is not None}
        ElementTree.SubElement(sentence, "aspectTerm", given)
    ElementTree.ElementTree(root).write(file, encoding="utf-8")


WRITERS = {
    "csv": write_delimited,
    "tsv": lambda file, rows: write_delimited(file, rows, "\t", "utf_16"),
    "jsonl": lambda file, rows: file.write_text("\n".join(map(json.dumps, rows))),
    "json": lambda file, rows: file.write_text(json.dumps(rows, indent=2)),
    "excel": write_excel,
    "parquet": lambda file, rows: pq.write_table(pa.Table.from_pylist(rows), file),
    "semeval": write_semeval,
}


def as_rows(examples):
    return [
        {"text": e.text, "term": e.aspect, "polarity": e.label, "from": e.start, "to": e.end}
        for e in examples
    ]


@pytest.mark.parametrize("name", WRITERS)
@seeded
@given(written=st.lists(examples, min_size=2, max_size=4))
def test_what_is_written_is_read_back(file, name, written):
    WRITERS[name](file, as_rows(written))
    corpus = read_corpus(file)
    assert (corpus.format, corpus.examples, corpus.skipped) == (name, written, {})


@pytest.mark.parametrize("name", WRITERS)
@seeded
@given(where=st.floats(0, 1), damage=st.binary(max_size=3), cut=st.booleans())
def test_a_damaged_file_gives_sound_rows_or_a_message(file, name, where, damage, cut):
    WRITERS[name](file, as_rows([Example("Good tea", 5, 8, "positive")] * 2))
    content = file.read_bytes()
    at = int(where * len(content))
    file.write_bytes(content[:at] + damage + (b"" if cut else content[at + len(damage) :]))
    with suppress(SentihopError), stream_rows(file) as rows:
        for row in rows:
            assert (row.example is None) != (row.reason is None)


@pytest.mark.slow
@settings(seeded, max_examples=100)
@given(st.lists(st.text('a "', max_size=3), min_size=1))
def test_no_quote_makes_a_row_disappear(file, texts):
    file.write_text("text,label\n" + "".join(f"{text},positive\n" for text in texts))
    with stream_rows(file) as rows:
        assert [row.line for row in rows] == list(range(2, len(texts) + 2))


def test_rows_keep_their_cells_and_their_order(file):
    file.write_text("id,text,term,,id\n1,Good tea,rice,x,y\n2,Good tea,tea,,\n")
    with stream_rows(file) as rows:
        first, second = rows
    assert rows.columns == ["id", "text", "term", "column_4", "id_5"]
    assert first.cells == dict(zip(rows.columns, ["1", "Good tea", "rice", "x", "y"], strict=True))
    assert (first.reason, second.example) == (terms.NOT_FOUND, Example("Good tea", 5, 8))


@pytest.mark.parametrize(
    ("header", "line"), [("id,text\n", "1,Café\n"), ("", '{"text": "Café"}\n'), ("", "Café\n")]
)
def test_standard_input_is_read_only_as_far_as_needed(monkeypatch, header, line):
    content = io.BytesIO((header + line * 500_000).encode())
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=content))
    with stream_rows("-") as rows:
        assert {row.example for row in islice(rows, 2000)} == {Example("Café")}
    assert content.tell() < 500_000
