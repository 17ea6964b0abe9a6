import shutil
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.project.ci.toy import commit, dvc, edit, run

FILE = Path(__file__).parents[3] / ".github/workflows/ci.yml"
WORKFLOW = YAML(typ="safe").load(FILE)
STEPS = [step for job in WORKFLOW["jobs"].values() for step in job["steps"]]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
def test_actionlint_finds_nothing():
    assert run(FILE.parent, "actionlint", FILE.name) == ""


def test_no_expression_is_interpolated_into_a_shell():
    assert [step["run"] for step in STEPS if "${{" in step.get("run", "")] == []


def test_the_comment_is_all_that_a_token_may_write():
    writes = [
        (name, scope)
        for name, job in WORKFLOW["jobs"].items()
        for scope, access in job["permissions"].items()
        if access == "write"
    ]
    assert writes == [("reports", "pull-requests")]
    assert "pull_request_target" not in WORKFLOW["on"]


def test_no_corpus_text_is_kept_where_others_can_read_it():
    assert [step for step in STEPS if "cache" in step.get("uses", "")] == []
    (upload,) = (step for step in STEPS if "upload-artifact" in step.get("uses", ""))
    assert upload["with"]["path"].split() == [
        "dvc.lock",
        "README.md",
        "reports/",
        "!reports/explore.html",
    ]


def test_the_base_is_fetched_before_the_tests():
    commands = "\n".join(step.get("run", "") for step in WORKFLOW["jobs"]["test"]["steps"])
    assert commands.index("sentihop analyze") < commands.index("make test")


@pytest.mark.slow
def test_the_reports_job_runs_on_a_shallow_merge(toy_origin, github, tmp_path):
    fork = shutil.copytree(toy_origin, tmp_path / "fork")
    run(fork, "git", "switch", "--create", "more-hops")
    edit(fork / "params.yaml", "hops: 3", "hops: 7")
    dvc(fork, "repro")
    commit(fork)
    run(fork, "git", "switch", "--create", "merged", "main")
    run(fork, "git", "merge", "--no-ff", "--no-edit", "more-hops")
    run(tmp_path, "git", "clone", "--depth", "2", fork.as_uri(), "runner")

    summary = tmp_path / "summary.md"
    runner = {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(summary), "NUMBER": "7"}
    printed = [
        run(tmp_path / "runner", "bash", "-e", "-c", step["run"], **runner)
        for step in WORKFLOW["jobs"]["reports"]["steps"]
        if "sentihop " in step.get("run", "")
    ]
    assert "1 row better" in summary.read_text()
    assert [summary.read_text() in comment["body"] for comment in github.comments] == [True]
    assert "The reports belong" in printed[-1]


@pytest.mark.slow
def test_the_commands_of_the_reports_job_need_no_library_of_training():
    """The reports job installs none of them."""
    script = """
import sys
heavy = "torch transformers onnxruntime spacy sklearn matplotlib safetensors joblib openpyxl pooch"
sys.modules.update(dict.fromkeys(heavy.split()))
from pathlib import Path
import sentihop.cli.main
from sentihop.project.ci import check, comment, diff_page, revisions
from sentihop.project.model_card import card_files
print(*card_files(Path(), Path("reports")))
"""
    assert "reports/general.md" in run(FILE.parents[2], sys.executable, "-c", script)
