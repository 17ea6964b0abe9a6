import json
import shutil
import sys

import pytest
from typer.testing import CliRunner

from sentihop.cli.main import app
from sentihop.core import paths
from sentihop.core.errors import SentihopError
from sentihop.project.ci.revisions import read_revision
from sentihop.scoring.outcomes import CV, TEST, VALIDATION
from tests.project.ci.toy import commit, edit, run
from tests.report.synthetic import (
    corpus,
    give_one_answer,
    only,
    run_stages,
    without_studies,
    write_project,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def experiments(toy_origin, tmp_path_factory):
    """`few` ran in a temporary copy. `many` ran in the workspace, into another report_dir."""
    root = shutil.copytree(toy_origin, tmp_path_factory.mktemp("experiments") / "project")
    run(root, "dvc", "exp", "run", "--temp", "--copy-paths=own.csv", "-n", "few", "-S", "hops=1")
    run(root, "dvc", "exp", "run", "-n", "many", "-S", "hops=7", "-S", "report_dir=other")
    return root


def diff(*arguments):
    return CliRunner().invoke(app, ["diff", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(
    ("revisions", "old", "new", "exit_code"),
    [
        ([], 30, 70, 0),
        (["few"], 10, 70, 0),
        (["main", "few"], 30, 10, 1),
        (["few", "many"], 10, 70, 0),
        (["workspace", "HEAD"], 70, 30, 1),
        (["empty", "main"], None, 30, 0),
        (["main", "empty"], 30, None, 0),
    ],
)
def test_any_two_revisions_compare(experiments, monkeypatch, revisions, old, new, exit_code):
    monkeypatch.chdir(experiments / "stages")
    result = diff(*revisions, "--json", "--fail-on-regression")
    [row] = json.loads(result.stdout)["rows"]
    assert (row["old"], row["new"]) == pytest.approx((old, new))
    assert result.exit_code == exit_code


def test_a_drop_fails_only_on_request(experiments, monkeypatch):
    monkeypatch.chdir(experiments)
    result = diff("main", "few")
    assert "**worse**" in result.stdout and "`hops`" in result.stdout
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("file", "old", "new", "reason"),
    [
        ("src/models/memnet.py", "a model", "another", "src/models changed"),
        ("params.yaml", "hops: 3", "hops: 7", "the parameter hops changed"),
    ],
)
def test_a_change_with_no_rerun_leads_with_stale(toy_clone, file, old, new, reason):
    def stale(*revisions):
        result = json.loads(diff(*revisions, "--json").stdout)
        return result["stale"], result["base"]["stale"], result["head"]["stale"]

    found = [{"reason": reason, "stages": ["train@memnet", "train@lstm"]}]
    assert stale() == (False, [], [])
    edit(toy_clone / file, old, new)
    assert stale() == (True, [], found)
    commit(toy_clone)
    run(toy_clone, "git", "restore", "--source", "HEAD^", file)
    assert stale() == (True, found, [])
    page = diff("HEAD^", "HEAD").stdout
    assert page.startswith("**Stale: the reports of the head, `HEAD`,")
    assert f"- `{reason}`: `train@memnet` and 1 other stage" in page
    assert "No score changed" not in page
    assert run(toy_clone, "git", "status", "--short") == f" M {file}\n"


def test_a_finished_experiment_is_not_stale(experiments):
    assert read_revision(experiments, "few").stale == read_revision(experiments, "many").stale == {}


def test_of_experiments_that_share_a_name_the_current_commits_is_meant(toy_clone):
    refs = []
    for start, target in (("empty", "empty"), ("main", "main")):
        sha = run(toy_clone, "git", "rev-parse", start).strip()
        refs.append(f"refs/exps/{sha[:2]}/{sha[2:]}/twin")
        run(toy_clone, "git", "update-ref", refs[-1], target)
    assert read_revision(toy_clone, "twin").outcomes
    commit(toy_clone)
    with pytest.raises(SentihopError, match=f"2 experiments are named 'twin'.*{refs[0]}"):
        read_revision(toy_clone, "twin")
    assert not read_revision(toy_clone, refs[0]).outcomes


def test_a_project_may_lie_below_the_top_of_its_repository(toy_clone):
    (toy_clone / "inner").mkdir()
    run(toy_clone, "git", "mv", "params.yaml", "reports", "inner")
    commit(toy_clone)
    assert read_revision(toy_clone / "inner", "HEAD").outcomes


@pytest.mark.parametrize("name", ["nonesuch", "--all", "", "HEAD~9", "empty..main"])
def test_an_unknown_revision_is_named(toy_origin, name):
    with pytest.raises(SentihopError, match=f"'{name}' is not a commit"):
        read_revision(toy_origin, name)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("unused: 1", "unused: a: b", "params.yaml in workspace, line 2"),
        ("report_dir: reports", "report_dir: 5", "report_dir is 5"),
    ],
)
def test_faulty_parameters_are_named(toy_clone, old, new, message):
    edit(toy_clone / "params.yaml", old, new)
    with pytest.raises(SentihopError, match=message):
        diff()


def test_outside_a_project_the_remedy_is_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SentihopError, match="inside a project"):
        diff()


def test_diff_and_check_import_nothing_that_the_reports_job_lacks(toy_clone):
    script = """
import sys
sys.modules.update(dict.fromkeys(["torch", "spacy", "pandas", "pyarrow", "sklearn", "matplotlib"]))
from sentihop.cli.main import app
app(["diff"], standalone_mode=False)
app(["check"], standalone_mode=False)
"""
    printed = run(toy_clone, sys.executable, "-c", script)
    assert "No score changed" in printed and "The reports belong" in printed


def test_a_revision_has_the_outcomes_of_each_split(tmp_path):
    params = without_studies(aspect_datasets=["shop"], sentence_datasets=[])
    params["variants"] = only(svm=["svm"])
    run_stages(write_project(tmp_path, params, {"shop": corpus(20)}, cv={"svm": 0.5}), "score")
    read = read_revision(tmp_path, "workspace")
    splits = (read.outcomes[split] for split in (TEST, VALIDATION, CV))
    assert [len(split["shop"]["svm"].sentences) for split in splits] == [20, 10, 40]


def test_a_diff_names_the_runs_that_learned_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    params = without_studies(aspect_datasets=["shop"], sentence_datasets=[])
    params |= {"variants": only(lstm=["lstm"]), "seeds": {"headline": 3, "sweep": 2}}
    run_stages(write_project(tmp_path, params, {"shop": corpus()}), "score")
    (tmp_path / "dvc.yaml").touch()
    run(tmp_path, "git", "init")
    commit(tmp_path)
    give_one_answer(paths.headline_runs("shop", "lstm"), 0, 1)
    shutil.rmtree("reports/tables")
    run_stages(tmp_path, "score")
    assert "- `shop`, `lstm`: 0 before, 2 now" in diff().stdout
    (row,) = json.loads(diff("--json").stdout)["rows"]
    assert row["learned_nothing"] == {"old": 0, "new": 2}
