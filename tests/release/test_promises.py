"""What was written against version 0.1.0, or stored with it, still works."""

import json
import re
import runpy
import shutil
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
import pytest
import typer

import sentihop
from sentihop.cli.main import app
from sentihop.compare.revisions import read_revision
from sentihop.corpus.locations import PACKAGE
from sentihop.project.params_file import read_params
from sentihop.project.validation import check_params
from sentihop.report.page import page, read_report
from tests.parameters import ROOT

HERE = Path(__file__).parent
ANSWERS = json.loads((HERE / "answers.json").read_text("utf-8"))
EXAMPLES = re.findall(r"```py\n(.*?)```", (HERE / "examples.txt").read_text("utf-8"), re.DOTALL)
REVIEW = "The soup was cold. The waiter was kind, and the screen is bright."


def assert_same(predictions, expected):
    near = [
        row | {"probabilities": pytest.approx(row["probabilities"], abs=1e-4)} for row in expected
    ]
    assert [prediction.as_json() for prediction in predictions] == near


@pytest.mark.parametrize("bundle", ANSWERS)
def test_its_bundles_and_its_export_answer_as_they_did(released, bundle):
    model, then = sentihop.load(released / bundle), ANSWERS[bundle]
    asked = [(row["text"], row["aspect"]) for row in then["predictions"]]
    assert_same(model.predict_many(asked), then["predictions"])
    if "analysis" in then:
        assert_same(model.analyze(REVIEW), then["analysis"])


def test_its_parameters_and_reports_open_whole(released):
    assert check_params(read_params(released / "params.yaml"), "params.yaml").seeds.headline == 2
    report = read_report(released / "reports", lambda *_: [])
    runs = pd.read_csv(released / "reports/runs.csv").query("study == 'headline'")
    for (dataset, variant), f1 in runs.groupby(["dataset", "variant"])["macro_f1"].mean().items():
        assert report.scores.row(dataset, variant).mean("macro_f1") == pytest.approx(f1, abs=1e-3)
    assert "| Encoder + tiny" in page(report)
    assert "compact" in read_revision(released, "workspace").outcomes["sample"]


def test_every_command_keeps_its_arguments_and_flags():
    commands = typer.main.get_command(app).commands
    for name, then in json.loads((HERE / "commands.json").read_text("utf-8")).items():
        assert set(then) <= {flag for option in commands[name].params for flag in option.opts}, name
    assert find_spec("sentihop.scoring.simulation_study")


def test_the_examples_of_its_docs_run(released, tmp_path, monkeypatch, capsys):
    shutil.copytree(released / "models/sample/memnet", tmp_path / "models/restaurant/memnet")
    shutil.copy(ROOT / "docs/reviews.csv", tmp_path)
    for name in ("mams/train.xml", "semeval14/Restaurants_Train.xml"):
        (tmp_path / name).parent.mkdir()
        shutil.copy(PACKAGE / "sample/aspects_train.xml", tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SENTIHOP_DATA", str(tmp_path))
    then = ANSWERS["models/sample/memnet"]["predictions"]
    frame = pd.DataFrame(then).rename(columns={"text": "review"})
    given = {"frame": frame, "range": lambda size: range(min(size, 7))}  # not a million rows

    assert len(EXAMPLES) == 4
    for example in EXAMPLES:
        Path("example.py").write_text(example, "utf-8")
        runpy.run_path("example.py", given)
    assert list(frame["sentiment"]) == list(frame["label"])
    assert capsys.readouterr().out.startswith("318 {'the term occurs more than once")
    assert [len(pd.read_csv(name)) for name in ("new-1000000.csv", "raw.csv")] == [7, 7]
