"""JSON, Excel, Parquet and the plain formats: what is particular to each."""

import gzip
import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import read_corpus, read_training_file, stream_rows
from sentihop.formats import cells, limits, terms
from sentihop.formats.readers.json_records import NOT_AN_OBJECT
from sentihop.formats.readers.plain import NOT_THREE


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data"


def save_workbook(file, **sheets):
    workbook = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(file)


def test_bad_json_lines_are_counted(file):
    lines = ['{"text": "Good"}', "", '{"text": "cut', '{"text": ["a"]}', r'{"text": "\ud83d"}']
    file.write_text("\n".join([*lines, '{"text": "Bad", "label": 0}']))
    corpus = read_corpus(file)
    assert corpus.examples == [Example("Good"), Example("Bad", label="0")]
    assert corpus.skipped == {NOT_AN_OBJECT: [3], cells.NESTED: [4], cells.HALF_CHARACTER: [5]}


@pytest.mark.parametrize(
    "bad", ["7", '{"text": "a "b" c"}', '{"text": ' + "[" * 5000 + "]" * 5000 + "}"], ids=range(3)
)
def test_a_bad_record_of_one_line_json_is_counted_by_its_number(file, bad):
    file.write_text('[{"text": "Good"}, ' + bad + ', {"text": "Bad",},]')
    corpus = read_corpus(file)
    assert (corpus.sentences, corpus.unit) == (["Good", "Bad"], "record")
    assert corpus.skipped == {NOT_AN_OBJECT: [2]}


def test_json_may_keep_the_fence_that_it_was_copied_with(read):
    assert read('```json\n[{"text": "Good"}]\n```\n', "data.json").sentences == ["Good"]


def test_one_line_json_may_be_longer_than_other_lines(file, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 100)
    file.write_text(json.dumps([{"text": "Good"}] * 100))
    assert len(read_corpus(file).examples) == 100


def test_a_compressed_file_has_a_limit(file, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    file.write_bytes(gzip.compress(b"Good\n" * 50_000))
    with pytest.raises(SentihopError, match="unpacks to more than the limit"):
        read_corpus(file)


def test_a_missing_line_of_three_costs_one_example(file):
    file.write_text("a $T$\ntea\n1\nb $T$\n1\nc $T$\ntea\n-1\n")
    corpus = read_corpus(file)
    assert [example.label for example in corpus.examples] == ["positive", "negative"]
    assert corpus.skipped == {NOT_THREE: [4]}


def test_arts_takes_the_nearest_occurrence_and_keeps_groups(file):
    row = {"sentence": "tea, or more tea", "term": "tea", "polarity": "neutral", "id": "7"}
    rows = {"a{": row | {"from": 11, "to": 14}, "b": row | {"term": "rice", "from": 0, "to": 4}}
    file.write_text(json.dumps(rows, indent=1))
    corpus = read_corpus(file)
    assert corpus.examples == [Example("tea, or more tea", 13, 16, "neutral", "7")]
    assert (corpus.repaired, corpus.skipped) == ({terms.MOVED: [2]}, {terms.NOT_FOUND: [10]})


@pytest.mark.parametrize(
    ("given", "expected"),
    [(["1", "-1"], ["positive", "negative"]), (["0", "2"], ["0", "2"]), (["A", "B"], ["a", "b"])],
)
def test_three_line_labels(file, given, expected):
    file.write_text("".join(f"tea or $T$ ?\ntea\n{label}\n" for label in given))
    assert read_corpus(file).examples == [Example("tea or tea ?", 7, 10, x) for x in expected]


def test_labelled_lines_are_never_taken_for_a_table(file):
    file.write_bytes('review\n"a film, if that… \n\nwhat a cliché \n'.encode("cp1252"))
    texts = ["review", '"a film, if that…', "what a cliché"]
    _, corpus = read_training_file(file, "mine", "bad", False, ReadOptions())
    assert corpus.examples == [Example(t, label="bad") for t in texts]


def test_excel_finds_its_sheet_and_header(file):
    rows = [["Our reviews"], [], ["Text", "Label"], ["Good", 5.0, "a note"], [], [10, 1]]
    save_workbook(file, Notes=[["Made in May"]], Data=rows)
    corpus = read_corpus(file)
    assert corpus.examples == [Example("Good", label="5"), Example("10", label="1")]
    assert (corpus.header_line, corpus.lines) == (3, [4, 6])


def test_one_of_several_sheets_has_to_be_named(file):
    save_workbook(file, May=[["text"], ["Good"]], June=[["text"], ["Bad"]])
    with pytest.raises(SentihopError, match="'May', 'June' with --sheet"):
        read_corpus(file)
    assert read_corpus(file, ReadOptions(sheet="june")).examples == [Example("Bad")]


def test_a_strict_workbook_is_read(file, tmp_path):
    save_workbook(tmp_path / "usual", Data=[["text"], ["Good"]])
    with zipfile.ZipFile(tmp_path / "usual") as usual, zipfile.ZipFile(file, "w") as strict:
        for name in usual.namelist():
            content = usual.read(name).decode()
            for part in ("spreadsheetml", "officeDocument"):
                old = f"schemas.openxmlformats.org/{part}/2006/"
                content = content.replace(old, f"purl.oclc.org/ooxml/{part}/")
            strict.writestr(name, content.replace("<workbook ", '<workbook conformance="strict" '))
    assert read_corpus(file).examples == [Example("Good")]


def test_a_survey_workbook_has_one_further_header_row(file):
    save_workbook(file, Data=[["ResponseId", "Q1"], ["Response ID", "Why?"], ["R_1", "Good"]])
    assert read_corpus(file, ReadOptions(text="Q1")).sentences == ["Good"]


@pytest.mark.parametrize(
    ("kind", "day"), [(pa.date32(), 1), (pa.timestamp("ms"), 86_400_000)], ids=["date", "time"]
)
def test_parquet_dates_beyond_9999_are_read_as_text(file, kind, day):
    dates = pa.array([0, 2_932_897 * day], kind)
    pq.write_table(pa.table({"text": ["Good", "Bad"], "at": dates}), file)
    with stream_rows(file) as rows:
        assert [row.cells["at"].split()[0] for row in rows] == ["1970-01-01", "10000-01-01"]
    assert rows.schema.field("at").type == pa.string()


def test_a_parquet_cell_that_python_cannot_hold_costs_one_row(file):
    dates = pa.array([[0], [3_000_000], [1]], pa.list_(pa.date32()))
    pq.write_table(pa.table({"text": ["Good", "Odd", "Bad"], "at": dates}), file)
    corpus = read_corpus(file)
    assert (corpus.lines, list(corpus.skipped.values())) == ([1, 3], [[2]])


def test_a_huge_workbook_is_refused(file, monkeypatch):
    save_workbook(file, Data=[["text"], ["a" * 30_000]])
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 30_000)
    with pytest.raises(SentihopError, match=r"unpacks to .* over the limit"):
        read_corpus(file)


def test_parquet_from_a_data_frame_has_floats_and_nans(file):
    nan = float("nan")
    columns = {"text": ["a tea"] * 2, "term": ["tea"] * 2, "from": [2.0, nan], "label": [1.0, nan]}
    pq.write_table(pa.table(columns), file)
    corpus = read_corpus(file)
    assert corpus.examples == [Example("a tea", 2, 5, "1"), Example("a tea", 2, 5)]
    assert corpus.repaired == {}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PAR1 cut short", "not a whole Parquet file"),
        (b"PK\x03\x04 cut short", "not a whole Excel workbook"),
        (b"\xd0\xcf\x11\xe0", r"Save it as \.xlsx"),
        (gzip.compress(b"text", mtime=0)[:-5], "cannot be read to its end"),
        (b'[{"text": "Good"},\n{"text"', "not valid JSON in record 2, which starts on line 2"),
        (b'[{"text": "a"}, {"text": "b"}, {"text": "c]', "not valid JSON in record 3"),
    ],
    ids=["parquet", "excel", "xls", "gzip", "json", "one_line"],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_remedy(file, content, message):
    file.write_bytes(content)
    with pytest.raises(SentihopError, match=message):
        read_corpus(file)
