"""What users stored with a release still opens, and means the same."""

import json

import pandas as pd
import pytest

import sentihop
from sentihop.core.parameters import read_params
from sentihop.corpus.read import read_corpus
from sentihop.project.ci.revisions import read_revision
from sentihop.project.validation import check_params
from sentihop.report.page import page, read_report
from tests.pipeline.project import run
from tests.release.recorded import ADAPTED, HERE, assert_answers, assert_same, of_release, recorded

pytestmark = pytest.mark.slow
BUNDLES = [
    (path.parent.name, bundle)
    for path in sorted(HERE.glob("*/answers.json"))
    for bundle in recorded(path.parent, "answers")
    if bundle != ADAPTED and not bundle.endswith("/centroid")
]


@pytest.mark.parametrize(("release", "bundle"), BUNDLES, indirect=["release"])
def test_its_bundles_and_its_export_answer_as_they_did(release, released, bundle):
    assert_answers(sentihop.load(released / bundle), recorded(release, "answers")[bundle])


@of_release("0.2.0")
def test_a_bundle_explains_and_scores_as_it_did(release, released):
    model, then = sentihop.load(released / "models/sample/memnet"), recorded(release, "readings")
    assert_same(model.explain("The soup was cold.", "soup").as_json(), then["explanation"])
    assert_same(model.evaluate(released / "corrections.xlsx").as_json(), then["evaluation"])


@of_release("0.2.0")
def test_a_users_family_answers_in_a_project_that_is_not_upgraded(release, project):
    """In a process of its own, since this one would go on finding the family."""
    then = recorded(release, "answers")["models/sample/centroid"]["predictions"]
    pd.DataFrame(then)[["text", "aspect"]].to_csv("asked.csv", index=False)
    printed = run(project, "sentihop predict --model models/sample/centroid asked.csv --json")
    assert_same([json.loads(line) for line in printed.splitlines() if line.startswith("{")], then)


@of_release("0.2.0")
@pytest.mark.parametrize("name", ["corrections.xlsx", "corrections.csv", "corrections.json"])
def test_its_corrections_are_read_as_they_were(release, released, name):
    opinions = read_corpus(released / name).opinions
    now = [[o.aspect, o.words, o.label, o.start, o.end] for o in opinions]
    assert now == recorded(release, "readings")[name]


def test_its_parameters_and_reports_open_whole(release, released):
    params = read_params(released / "params.yaml")
    params.pop("centroid", None)  # which only its project knows
    assert check_params(params, "params.yaml").seeds.headline == 2
    report = read_report(released / "reports", lambda *_: [])
    runs = pd.read_csv(released / "reports/runs.csv").query("study == 'headline'")
    for (dataset, variant), f1 in runs.groupby(["dataset", "variant"])["macro_f1"].mean().items():
        assert report.scores.row(dataset, variant).mean("macro_f1") == pytest.approx(f1, abs=1e-3)
    row = {"0.1.0": "from the model tiny", "0.2.0": "| centroid"}[release.name]
    assert row in page(report)
    assert "compact" in read_revision(released, "workspace").outcomes["test"]["sample"]
