"""An output of `analyze` is refused as its input, before the model runs."""

import io
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.predict.rows import Tally
from sentihop.predict.table import PREDICTIONS
from sentihop.reviews.outputs.files import Job, analyze_file
from sentihop.reviews.outputs.frames import findings_of
from tests.reviews.findings.made_up import finder

TEXTS = ["The tea was cold. The jam was good.", "The tea was weak.", "The tea was cold. It broke."]
REFUSAL = "is an output of sentihop.*Give the original reviews"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"text": TEXTS, "theme": "dark", "start": "May"}).to_csv("in.csv", index=False)


def write(**request):
    return analyze_file(finder(), Job(Path("in.csv"), **request), Tally())


def assert_refused(name, shown=None, **reading):
    model = finder()
    model.find = lambda texts: pytest.fail("the model ran")
    with pytest.raises(SentihopError, match=f"^{shown or name} {REFUSAL}"):
        analyze_file(model, Job(Path(name), ReadOptions(**reading)), Tally())


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "json", "parquet", "xlsx"])
def test_each_output_is_refused(suffix):
    write(output=[Path(f"out.{suffix}")])
    assert_refused(f"out.{suffix}")


def test_so_are_the_json_lines_through_a_pipe(monkeypatch):
    write(output=[Path("out.jsonl")], form=PREDICTIONS)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("out.jsonl").read_bytes())))
    assert_refused("-", shown="standard input")


def test_so_are_the_reviews_to_correct():
    write(unsure=Path("fix.csv"), unsure_reviews=2)
    assert_refused("fix.csv")


@pytest.mark.parametrize("sheet", [None, "opinions", "themes"])
def test_so_is_a_sheet_of_a_workbook_that_was_saved_again(sheet):
    write(output=[Path("out.xlsx")])
    openpyxl.load_workbook("out.xlsx").save("out.xlsx")
    assert_refused("out.xlsx", sheet=sheet)


def test_so_are_rows_that_went_through_a_spreadsheet():
    write(output=[Path("out.csv")])
    rows = pd.read_csv("out.csv").drop(columns=["end", "reason", "probability_neutral"])
    rows.columns = [name.replace("_", " ").title() for name in rows]
    rows[sorted(rows)].to_csv("out.csv", sep=";", encoding="utf-8-sig")
    assert_refused("out.csv")


def test_so_is_the_frame_of_opinions():
    opinions = findings_of(finder(), TEXTS).opinions
    with pytest.raises(SentihopError, match=REFUSAL):
        findings_of(finder(), opinions, text="sentence")


@pytest.mark.parametrize(
    "columns",
    [
        ["aspect", "start", "end", "label"],  # a labelled file
        ["predicted_label", "probability_negative", "reason"],  # of `predict`, on whole reviews
        ["theme", "problem", "example"],
    ],
)
def test_reviews_with_some_of_the_same_columns_are_read(columns):
    pd.DataFrame({"text": TEXTS} | dict.fromkeys(columns, "")).to_csv("in.csv", index=False)
    assert write().reviews == len(TEXTS)
