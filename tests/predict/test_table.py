import csv
import json
import os
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sentihop import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.formats import cells, terms
from sentihop.predict import queries
from sentihop.predict.files import predict_file
from sentihop.predict.rows import Tally
from sentihop.predict.table import forms_of

OURS = ["predicted_label", "probability_negative", "probability_neutral", "probability_positive"]
REVIEWS = """id,Review,Aspect,label
007,"Great food,
slow café",food,Positive
008,Good tea and bad tea,tea,
009,,tea,negative
010,The service was dreadful,service,conflict
"""


def read(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".jsonl":
            return [json.loads(line, parse_constant=pytest.fail) for line in file]
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


@pytest.fixture
def predict(model, tmp_path, monkeypatch):
    """Writes the content, if there is any, to the source; predicts two rows at a time."""
    monkeypatch.setattr(queries, "BATCH_EXAMPLES", 2)

    def run(content, source="in.csv", target="out.csv", tally=None):
        source, target = tmp_path / source, tmp_path / target
        if content is not None:
            source.write_text(content, encoding="utf-8")
        predict_file(model.scorer, source, ReadOptions(), forms_of([target]), tally or Tally())
        return read(target) if target.is_file() else None

    return run


@pytest.mark.parametrize("target", ["out.csv", "out.tsv", "out.jsonl", "out.parquet"])
def test_rows_and_columns_are_kept_with_a_label_or_a_reason(model, predict, tmp_path, target):
    rows = predict(REVIEWS, target=target)
    assert list(rows[0]) == ["id", "Review", "Aspect", "label", *OURS, "reason"]
    assert [dict(list(row.items())[:4]) for row in rows] == read(tmp_path / "in.csv")
    assert [row["reason"] or None for row in rows] == [None, terms.REPEATED, cells.NO_TEXT, None]
    assert not any(rows[1][name] for name in OURS)
    for row in (rows[0], rows[3]):
        alone = model.predict(row["Review"], row["Aspect"])
        assert row["predicted_label"] == alone.label
        found = [float(row[name]) for name in OURS[1:]]
        assert found == pytest.approx(list(alone.probabilities.values()), abs=1e-5)


def test_columns_named_like_ours_stay_the_users(predict):
    tally = Tally()
    (row,) = predict("text,aspect,Reason,reason_2,predicted_label\nGood tea,tea,a,b,c", tally=tally)
    assert [row[name] for name in ("Reason", "reason_2", "predicted_label")] == ["a", "b", "c"]
    assert (row["predicted_label_2"], row["reason_3"]) == ("positive", "")
    assert "'predicted_label_2'" in next(tally.remarks())


def test_formulas_stay_text_in_csv_and_numbers_stay_numbers(predict):
    formulas = ["=1+1 tea", "+ tea", "-2+3 tea", "@SUM(1) tea", "\t=1 tea"]
    content = "text,aspect,=sum\n" + "".join(f"{text},tea,-1.5\n" for text in formulas)
    rows = predict(content)
    assert [row["text"] for row in rows] == [f"'{text}" for text in formulas]
    assert {row["'=sum"] for row in rows} == {"-1.5"}
    assert [row["text"] for row in predict(content, target="out.jsonl")] == formulas


def test_parquet_keeps_its_types_and_other_formats_spell_them(predict, tmp_path):
    columns = {
        "text": pa.array(["Good tea"] * 3, pa.large_string()),
        "aspect": pa.array(["tea"] * 3).dictionary_encode(),
        "stars": pa.array([None, None, 5], pa.int8()),
        "day": [date(2024, 5, 1)] * 3,
        "at": pa.array([datetime(2024, 5, 1, tzinfo=UTC)] * 3, pa.timestamp("ns", "UTC")),
        "price": [Decimal("1.50")] * 3,
        "tags": [["a"], [], None],
        "photo": [b"\xff"] * 3,
    }
    pq.write_table(pa.table(columns), tmp_path / "in.parquet")
    predict(None, "in.parquet", "out.parquet")
    kept = pq.read_table(tmp_path / "out.parquet", columns=list(columns))
    assert kept.equals(pq.read_table(tmp_path / "in.parquet"))
    row = predict(None, "in.parquet", "out.csv")[0]
    assert list(row.values())[2:8] == [
        *("", "2024-05-01", "2024-05-01 00:00:00+00:00", "1.50", '["a"]', r"\xff")
    ]


def test_json_values_are_kept_and_the_output_is_valid(predict):
    content = '{"text": "Good tea", "aspect": "tea", "n": 1, "more": {"x": [NaN], "y": "\\ud83d"}}'
    row, broken = predict(f"{content}\n{{broken\n", "in.jsonl", "out.jsonl")
    assert (row["n"], row["more"]) == (1, {"x": [None], "y": "\ud83d"})
    assert "not a valid JSON object" in broken["reason"]
    assert predict(content, "in.jsonl", "out.parquet")[0]["n"] == "1"


def test_cells_beyond_the_header_are_never_dropped(predict, monkeypatch):
    assert "'tea'" in predict("text,aspect\nGood, hot tea,tea\nGood tea,tea")[0]["reason"]
    monkeypatch.setattr("sentihop.formats.limits.FIRST_RECORDS", 1)
    content = '{"text": "tea", "aspect": "tea"}\n{"text": "tea", "aspect": "tea", "late": 1}\n'
    assert predict(content, "in.jsonl", "out.jsonl")[1]["late"] == 1
    with pytest.raises(SentihopError, match=r"line 2: the column 'late'.*JSON Lines"):
        predict(content, "in.jsonl", "out.csv")


def test_a_fault_far_into_the_file_leaves_the_old_output(predict, tmp_path, monkeypatch):
    monkeypatch.setattr("sentihop.formats.limits.FIRST_RECORDS", 1)
    old = predict(REVIEWS)
    tally = Tally()
    with pytest.raises(SentihopError, match="line 102: is longer than the limit"):
        predict("text,aspect\n" + "Good tea,tea\n" * 100 + "a" * 10_000_001, tally=tally)
    assert tally.scored == 100  # so rows were written before the file was read to its end
    assert read(tmp_path / "out.csv") == old
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]


def test_a_replaced_output_keeps_its_link_and_its_permissions(predict, tmp_path):
    (tmp_path / "private.csv").touch(0o600)
    (tmp_path / "out.csv").symlink_to("private.csv")
    assert predict(REVIEWS) == read(tmp_path / "private.csv")
    assert (tmp_path / "private.csv").stat().st_mode & 0o777 == 0o600


def test_a_named_pipe_is_written_to_and_not_replaced(predict, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        predict(REVIEWS, target="pipe")
        assert reader.read().startswith(b"id,Review,Aspect,label,predicted_label")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("in.csv", "both the input and the output"),
        ("link.csv", "both the input and the output"),
        ("missing/out.csv", "cannot be written: No such file"),
        ("out.xls", r"cannot be written as \.xls\. .*\.xlsx"),
    ],
)
def test_an_unfit_output_is_refused(predict, tmp_path, target, message):
    (tmp_path / "link.csv").symlink_to("in.csv")
    with pytest.raises(SentihopError, match=message):
        predict(REVIEWS, target=target)
    assert (tmp_path / "in.csv").read_text(encoding="utf-8") == REVIEWS


def test_a_header_alone_gives_a_header(predict, tmp_path):
    assert predict("text,aspect\n", target="out.parquet") == []
    assert pq.read_schema(tmp_path / "out.parquet").names == ["text", "aspect", *OURS, "reason"]


def test_a_file_in_which_no_row_can_be_scored_leaves_the_old_output(predict, tmp_path):
    old = predict(REVIEWS)
    with pytest.raises(SentihopError, match=r"no row of .*in\.csv.*not in the text.*line 2"):
        predict("text,aspect\nGood tea,cup\n")
    assert read(tmp_path / "out.csv") == old


def test_several_outputs_get_the_same_rows_from_one_run(model, predict, tmp_path):
    expected, tally = predict(REVIEWS, target="one.jsonl"), Tally()
    paths = [tmp_path / name for name in ("a.parquet", "a.xlsx", "a.jsonl")]
    predict_file(model.scorer, tmp_path / "in.csv", ReadOptions(), forms_of(paths), tally)
    assert read(paths[0]) == read(paths[2]) == expected
    assert pd.read_excel(paths[1], dtype=str)["id"].tolist() == ["007", "008", "009", "010"]
    assert tally.rows == 4


def test_the_chosen_format_is_for_the_outputs_whose_suffix_allows_it():
    paths = [Path("a.csv"), Path("a.xlsx"), Path("-")]
    assert [form for _, form in forms_of(paths, "excel-csv")] == ["excel-csv", "xlsx", "excel-csv"]
    assert forms_of(paths[:1], "tsv") == [(paths[0], "tsv")]
    with pytest.raises(SentihopError, match="fits none"):
        forms_of(paths[:2], "tsv")


def test_a_cell_too_long_for_excel_is_found_before_the_model_runs(predict):
    content, tally = (
        "text,aspect,notes\n" + "Good tea,tea,\n" * 9 + "Tea,Tea," + "x" * 40_000,
        Tally(),
    )
    with pytest.raises(SentihopError, match=r"Row 11 .* 40,000 characters in the column 'notes'"):
        predict(content, target="out.xlsx", tally=tally)
    assert tally.rows == 0
