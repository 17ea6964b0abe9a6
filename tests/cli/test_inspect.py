import json
import subprocess
import sys
from typing import get_args

import pytest
from typer.testing import CliRunner

from sentihop.cli import reading_options
from sentihop.cli.main import app
from sentihop.corpus.options import Format, ReadOptions
from sentihop.formats import terms

REVIEWS = """Reviews for May
id,text,aspect,label,from,to
1,Good tea,tea,positive,5,8
2,good  tea,tea,positive,6,9
3,Odd rice,rice,conflict,0,4
4,Odd rice,rice,negative,4,8
5,Nice view,staff,positive,,
6,Hot soup,soup,,,
"""


def inspect(*arguments, given=REVIEWS):
    result = CliRunner().invoke(app, ["inspect", "-", *arguments], given, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_json_counts_conflict_examples_and_not_unlabelled_ones():
    assert json.loads(inspect("--json")) == {
        "format": "csv",
        "examples": 5,
        "labels": {"positive": 2, "conflict": 1, "negative": 1},
        "skipped": {terms.NOT_FOUND: 1},
        "repaired": {terms.MOVED: 1},
    }


@pytest.mark.parametrize(
    "expected",
    [
        "Format csv, with its header on line 2",
        "not used: 'id'",
        "Good [tea] -> positive",
        "positive 2 40.0%",
        "1 example without a label",
        f"Skipped 1: {terms.NOT_FOUND} line 7",
        f"Repaired 1: {terms.MOVED} line 5",
        "Duplicates 1 example repeated (all are kept) lines 3=4",
        "Contradictions 1 example with differing labels lines 5=6",
    ],
)
def test_the_report_gives_each_finding_with_its_lines(expected):
    assert expected in " ".join(inspect().split())


def test_long_lists_of_lines_are_cut_unless_asked_for():
    given = "text,label\nGood,1\n" + ",1\n" * 12
    assert "11, 12 and 2 more" in inspect(given=given)
    assert "11, 12, 13, 14\n" in inspect("--all-lines", given=given)


def test_opinions_that_are_no_examples_are_counted():
    given = "Good tea####[([1], [0], 'POS')]\nLeaks####[([-1], [0], 'NEG')]\n"
    assert json.loads(inspect("--json", given=given))["skipped"] == {terms.NULL_TARGET: 1}
    assert "2: 2 with opinion words, 1 without an aspect" in inspect(given=given)


def test_one_line_json_is_reported_by_record():
    assert "record 2\n" in inspect(given='[{"text": "Good"}, {"text": ""}]')


def test_options_reach_the_reader():
    options = ["--json", "--text-column", "said", "--label-column", "stars"]
    assert json.loads(inspect(*options, given="said;stars\nGood;5\n"))["labels"] == {"5": 1}


def test_every_reading_option_and_format_is_offered():
    assert reading_options._OPTIONS.keys() == ReadOptions.model_fields.keys()
    offered = get_args(reading_options._OPTIONS["format"])[1].help
    assert all(name in offered for name in get_args(Format))


def test_a_fault_is_one_line_on_standard_error(tmp_path):
    command = [sys.executable, "-c", "from sentihop.cli.main import main; main()", "inspect"]
    result = subprocess.run([*command, tmp_path / "gone.csv"], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "gone.csv: No such file" in result.stderr
