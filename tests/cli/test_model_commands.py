"""`predict`, `evaluate`, `explain` and `export`."""

import json
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from sentihop import SentihopError
from sentihop.cli.main import app
from sentihop.corpus.read import read_corpus
from sentihop.formats import terms
from sentihop.vectors.store import SAMPLE_FILE
from tests.predict.bundles import FORMAT_1, TEXT, saved

FIELDS = ["text", "aspect", "start", "end", "label", "probabilities"]
SAMPLE_TEST = SAMPLE_FILE.with_name("aspects_test.xml")
LONG = "We loved the food. " * 400 + "The service was dreadful."
REVIEWS = f"text,aspect,from\nGood tea,tea,0\nGood tea,cup,\n{LONG},service,\n"


def run(command, *arguments, model=FORMAT_1, given=None, code=0):
    arguments = [command, "--model", str(model), *map(str, arguments)]
    result = CliRunner().invoke(app, arguments, given, catch_exceptions=False)
    assert result.exit_code == code
    return result


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_predict_gives_a_line_for_each_aspect_of_a_text():
    asked = ("--text", TEXT, "--aspect", "Food", "--span", "19:26")
    food, service = json_lines(run("predict", *asked, "--json"))
    assert list(food) == FIELDS
    assert (food["aspect"], service["aspect"]) == ("food", "service")
    assert re.match(rf"food +{food['label']} .*%\)\nservice ", run("predict", *asked).stdout)


def test_predict_says_when_it_narrows_a_text():
    assert "its own sentence" in run("predict", "--text", LONG, "--aspect", "service").stderr


def test_predict_accounts_for_every_row_of_standard_input():
    result = run("predict", "-", "--json", given=REVIEWS)
    moved, lost, narrowed = json_lines(result)
    assert (list(moved), moved["start"], narrowed["text"]) == (FIELDS, 5, LONG)
    assert (lost["aspect"], lost["label"], lost["reason"]) == ("cup", None, terms.NOT_FOUND)
    notes = "scored 2 of 3 rows.*repaired.*line 2.*not scored.*line 3.*narrowed.*line 4"
    assert re.search(notes, result.stderr, re.DOTALL)


def test_predict_gives_a_row_for_each_example_of_semeval(tmp_path):
    assert run("predict", SAMPLE_TEST, "-o", tmp_path / "out.jsonl").stdout == ""
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines())
    assert [row["aspect"] for row in rows] == [e.aspect for e in read_corpus(SAMPLE_TEST).examples]


def test_predict_fails_if_no_row_can_be_scored():
    with pytest.raises(SentihopError, match="no row of standard input"):
        run("predict", "-", given="text,aspect\nGood tea,cup\n")


@pytest.mark.slow
def test_a_sentence_model_says_how_to_ignore_aspects(tmp_path):
    model = saved("cnn_glove", tmp_path)
    with pytest.raises(SentihopError, match="--aspect-column ''"):
        run("predict", "-", model=model, given=REVIEWS)
    result = run("predict", "-", "--aspect-column", "", model=model, given=REVIEWS)
    assert "scored 3 of 3" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        "predict",
        "predict in.csv --text a",
        "predict in.csv --aspect a",
        "predict in.csv --json -o out.csv",
        "predict --text a -o out.csv",
        "predict --text a --sheet b",
        "predict --text a --span 1",
        "explain --text a --aspect a --span 0:1",
    ],
)
def test_options_that_do_not_go_together_are_refused(arguments):
    assert "Invalid value" in run(*arguments.split(), code=2).stderr


@pytest.mark.slow
def test_a_closed_pipe_ends_quietly_and_memnet_needs_no_torch(tmp_path):
    (tmp_path / "in.csv").write_text("text,aspect\n" + "Good tea,tea\n" * 10_000)
    program = (
        "import atexit, sys; from sentihop.cli.main import main; "
        "atexit.register(lambda: print('torch' in sys.modules, file=sys.stderr)); main()"
    )
    command = [sys.executable, "-c", program, "predict", "--model", FORMAT_1, tmp_path / "in.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"text,aspect,predicted_label")
        process.stdout.close()
        errors = process.stderr.read().decode()
    assert errors.endswith("False\n")
    assert "error" not in errors.lower()


def test_evaluate_prints_the_scores_and_what_it_left_out():
    result = run("evaluate", SAMPLE_TEST, "--json")
    (scores,) = json_lines(result)
    assert list(scores) == ["examples", "accuracy", "macro_f1"]
    assert "the label is conflict" in result.stderr
    assert "the model learned from sample" in result.stderr
    assert f"Accuracy  {scores['accuracy']:.2f}%" in run("evaluate", SAMPLE_TEST).stdout


def test_explain_json_has_the_context_words_for_each_hop():
    (line,) = json_lines(run("explain", "--text", TEXT, "--aspect", "service", "--json"))
    assert list(line) == [*FIELDS, "tokens", "attention"]
    assert line["tokens"] == ["great", "food", "but", "the", "was", "dreadful", "!"]
    assert [len(hop) for hop in line["attention"]] == [7, 7, 7]
    assert [sum(hop) for hop in line["attention"]] == pytest.approx([1, 1, 1])


def test_explain_shows_shares_that_sum_to_the_lead():
    shown = run("explain", "--text", TEXT, "--aspect", "service").stdout
    assert re.search(r"dreadful( +[\d.]+%){3}", shown)
    *shares, lead = map(float, re.findall(r"[+-]\d+\.\d\d", shown))
    assert len(shares) == 9  # eight words and the bias
    assert sum(shares) == pytest.approx(lead, abs=0.05)


def test_explain_keeps_markup_and_escape_sequences_as_text(tmp_path):
    text, page = "<script>alert(1)</script> [red]x \x1b[2J <i>tea</i>", tmp_path / "why.html"
    shown = run("explain", "--text", text, "--aspect", "<i>tea</i>", "--html", page).stdout
    assert "\x1b[2" not in shown
    assert "red]x" in shown
    html = page.read_text(encoding="utf-8")
    assert "<mark>&lt;i&gt;tea&lt;/i&gt;</mark>" in html
    assert not re.search(r"<script|<i>|src=|href=|url\(", html)


@pytest.mark.parametrize(
    ("variant", "has_attention", "has_shares"),
    [("majority", False, False), ("context_avg", False, True), ("tdlstm_att", True, False)],
)
@pytest.mark.slow
def test_explain_says_what_a_model_lacks(tmp_path, variant, has_attention, has_shares):
    asked = ("--text", TEXT, "--aspect", "food", "--html", tmp_path / "why.html")
    result = run("explain", *asked, model=saved(variant, tmp_path))
    for shown in (result.stdout, (tmp_path / "why.html").read_text(encoding="utf-8")):
        assert ("hop 1" in shown) == has_attention != ("has no attention" in shown)
        assert ("bias" in shown) == has_shares != ("no word has an exact share" in shown)


@pytest.mark.slow
def test_export_writes_a_model_that_predicts_the_same(tmp_path):
    model, asked = saved("memnet", tmp_path), ("--text", TEXT, "--aspect", "food")
    assert " MB)" in run("export", tmp_path / "copy", model=model).stdout
    before, after = (run("predict", *asked, model=m).stdout for m in (model, tmp_path / "copy"))
    assert before == after


def test_evaluate_takes_a_label_map():
    given = "text,aspect,label\nGood tea,tea,pos\nBad tea,tea,1\nOdd tea,tea,3\n"
    maps = ("--label-map", "pos=positive,1=negative", "--label-map", "3=")
    assert json_lines(run("evaluate", "-", *maps, "--json", given=given))[0]["examples"] == 2


@pytest.mark.slow
def test_another_language_gets_a_warning_with_its_share():
    german = "Die Suppe war leider nicht gut."
    given = f"text,aspect,label\n{german},Suppe,negative\n" + "Good tea,tea,positive\n" * 3
    for command in ("predict", "evaluate"):
        assert "warning: 25% of the rows (1 of 4)" in run(command, "-", given=given).stderr
    for command in ("predict", "explain"):
        assert "language (de)" in run(command, "--text", german, "--aspect", "Suppe").stderr
    assert run("predict", "--text", TEXT, "--aspect", "food").stderr == ""


def test_only_the_csv_for_excel_has_a_byte_order_mark():
    given = "text,aspect\nGood café,café\n"
    plain = run("predict", "-", given=given).stdout_bytes
    marked = run("predict", "-", "--output-format", "excel-csv", given=given).stdout_bytes
    assert (plain[:5], marked) == (b"text,", b"\xef\xbb\xbf" + plain)
