import hashlib
import shutil

import pytest
from typer.testing import CliRunner

from sentihop.cli.main import app
from sentihop.core.errors import SentihopError
from sentihop.project.ci.check import check_project
from sentihop.project.freshness.chain import Finding
from tests.project.ci.toy import commit, dvc, edit, run

pytestmark = pytest.mark.slow
TRAINING = {"train@memnet", "train@lstm"}


def stale(root):
    return {(finding.stage, finding.reason) for finding in check_project(root) if finding.stale}


def test_a_fresh_clone_without_data_is_current(toy_clone):
    edit(toy_clone / "params.yaml", "unused: 1", "unused: 2")
    result = CliRunner().invoke(app, ["check"])
    assert result.exit_code == 0
    assert "not checked: own.csv is absent" in result.stdout
    assert "The reports belong to this code" in result.stdout


def test_the_command_names_the_stages_and_the_remedy(toy_clone, monkeypatch):
    edit(toy_clone / "params.yaml", "hops: 3", "hops: 7")
    monkeypatch.chdir(toy_clone / "src")
    result = CliRunner().invoke(app, ["check"])
    assert result.exit_code == 1
    assert "stale: the parameter hops changed\n    train@memnet\n    train@lstm\n" in result.stdout
    assert "Run `dvc repro`" in result.stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "stages", "reason"),
    [
        ("stages/train.sh", "grep", "grep -i", TRAINING, "stages/train.sh changed"),
        ("src/models/memnet.py", "a model", "another", TRAINING, "src/models changed"),
        ("dvc.yaml", "cmd: sh", "cmd: bash", TRAINING, "the command changed"),
        ("dvc.yaml", "[hops]", "[hops, unused]", TRAINING, "the parameter unused changed"),
        ("dvc.yaml", "[own.csv]", "[own.csv, b.csv]", {"parse"}, "b.csv is a new dependency"),
        ("dvc.yaml", "outs: [", "outs: [data/b, ", {"parse"}, "data/b is a new output"),
        ("params.yaml", "- lstm", "- lstm\n  - svm", {"train@svm"}, "dvc.lock has no record"),
        ("params.yaml", "  - lstm\n", "", {"score"}, "results/lstm was read, but no stage makes"),
        ("reports/outcomes.json", "////", "AAAA", {"score"}, "reports/outcomes.json is not what"),
        ("reports/provenance.json", "{", "<<<<", {"score"}, "reports/provenance.json is not what"),
    ],
)
def test_an_edit_makes_just_its_stages_stale(toy_clone, file, old, new, stages, reason):
    edit(toy_clone / file, old, new)
    found = stale(toy_clone)
    assert {stage for stage, _ in found} == stages
    assert all(cause.startswith(reason) for _, cause in found)


@pytest.mark.parametrize("file", ["stages/score.py", "reports/outcomes.json"])
def test_deleted_code_or_reports_are_stale(toy_clone, file):
    (toy_clone / file).unlink()
    assert stale(toy_clone) == {("score", f"{file} is absent")}


def test_an_ignored_output_is_checked_only_once_git_holds_it(toy_clone):
    (toy_clone / "reports/explore.html").write_text("from an older run")
    assert stale(toy_clone) == set()
    run(toy_clone, "git", "add", "--force", "reports/explore.html")
    assert stale(toy_clone) == {("score", "reports/explore.html is not what the stage wrote")}


def test_a_users_data_file_is_checked_where_it_is_present(toy_clone):
    (toy_clone / "own.csv").write_text("other data\n")
    assert stale(toy_clone) == {("parse", "own.csv changed")}


def test_a_consumer_must_have_read_what_its_producer_last_wrote(toy_clone):
    lock = toy_clone / "dvc.lock"
    parsed = hashlib.md5(b"parsed\n").hexdigest()
    lock.write_text(lock.read_text().replace(parsed, "f" * 32, 1))  # parse's own record
    reason = "data/examples was read as it was before parse last ran"
    assert stale(toy_clone) == {(stage, reason) for stage in TRAINING}


def test_retraining_without_scoring_is_caught_and_the_remedy_works(toy_origin, tmp_path):
    work = shutil.copytree(toy_origin, tmp_path / "work")
    edit(work / "params.yaml", "hops: 3", "hops: 7")
    dvc(work, "repro", "train")
    commit(work)
    run(tmp_path, "git", "clone", "work", "clone")
    assert stale(tmp_path / "clone") == {
        ("score", f"results/{name} was read as it was before train@{name} last ran")
        for name in ("memnet", "lstm")
    }

    (work / "results/removed_variant").write_text("left behind")
    dvc(work, "repro")
    commit(work)
    run(tmp_path / "clone", "git", "pull")
    assert stale(work) == stale(tmp_path / "clone") == set()


def test_a_folder_of_outputs_needs_the_word_of_a_provenance_file(toy_clone):
    assert [finding.stage for finding in check_project(toy_clone)] == ["parse"]
    edit(toy_clone / "dvc.yaml", "      - ${report_dir}/provenance.json: {cache: false}\n", "")
    unchecked = Finding("score", "no provenance.json says what results held", stale=False)
    assert unchecked in check_project(toy_clone)


BLOCK = "# Mine\n<!-- results: made -->\n\n| 69.00 |\n\n<!-- end of results -->\nMore\n"


@pytest.mark.parametrize(
    ("readme", "is_current"),
    [
        (BLOCK, True),
        (BLOCK.replace("\n", "\r\n"), True),
        ("# A README with no block\n", True),
        (BLOCK.replace("69.00", "79.00"), False),
        (BLOCK.replace("|\n", "|\n| 99.00 |\n"), False),
        (BLOCK.replace("<!-- end of results -->", ""), False),
    ],
)
def test_a_block_of_the_readme_must_be_what_the_report_wrote(toy_clone, readme, is_current):
    (toy_clone / "reports/readme").mkdir()
    (toy_clone / "reports/readme/results.md").write_text("| 69.00 |\n")
    (toy_clone / "README.md").write_bytes(readme.encode())
    result = CliRunner().invoke(app, ["check"])
    assert result.exit_code == (0 if is_current else 1)
    assert ("The reports belong" in result.stdout) == is_current
    assert ("Run `make`, or copy reports/readme/results.md" in result.stdout) != is_current


def test_an_edit_of_a_report_whose_stage_is_switched_off_is_caught(toy_clone):
    page, md5 = toy_clone / "reports/gap.csv", hashlib.md5(b"69.0").hexdigest()
    page.write_text("69.0")
    (toy_clone / "optional").mkdir()
    lock = f"stages: {{gap: {{outs: [{{path: reports/gap.csv, md5: {md5}}}]}}}}"
    (toy_clone / "optional/dvc.lock").write_text(lock)
    assert stale(toy_clone) == set()
    page.write_text("79.0")
    reason = "reports/gap.csv is not what the stage wrote. Restore it with Git"
    assert stale(toy_clone) == {("gap", reason)}


def test_a_download_without_git_can_be_checked(toy_clone):
    shutil.rmtree(toy_clone / ".git")
    assert stale(toy_clone) == set()


@pytest.mark.parametrize("file", ["dvc.yaml", "dvc.lock", "params.yaml"])
def test_a_merge_conflict_is_an_error_that_names_the_file(toy_clone, file):
    (toy_clone / file).write_text("<<<<<<< HEAD\na: [\n")
    with pytest.raises(SentihopError, match=f"(?s){file}.*\nCorrect"):
        check_project(toy_clone)


FOLDER_PIPELINE = """\
stages:
  words:
    cmd: sh words.sh
    deps: [words.sh]
    outs: [data/words]
  train:
    foreach: [a, b]
    do:
      cmd: cp data/words/${item} data/model_${item}
      deps: ["data/words/${item}"]
      outs: ["data/model_${item}"]
"""


def test_a_changed_file_inside_an_output_folder_is_seen(tmp_path):
    work, clone = tmp_path / "work", tmp_path / "clone"
    work.mkdir()
    (work / "dvc.yaml").write_text(FOLDER_PIPELINE)
    (work / "words.sh").write_text("mkdir -p data/words; cd data/words; echo 1 > a; echo 2 > b")
    run(work, "git", "init")
    dvc(work, "init")
    dvc(work, "repro")
    commit(work)
    run(tmp_path, "git", "clone", "work", "clone")
    assert check_project(clone) == []

    edit(work / "words.sh", "echo 2", "echo 3")
    dvc(work, "repro", "words")
    commit(work)
    run(clone, "git", "pull")
    assert stale(work) == {("train@b", "data/words/b was read as it was before words last ran")}
    assert ("train@b", "data/words was read as it was before words last ran") in stale(clone)
