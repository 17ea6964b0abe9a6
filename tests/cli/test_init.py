"""What `sentihop init` creates, and what it refuses. Running it is in tests/pipeline."""

import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sentihop.cli.main import app
from sentihop.core.errors import SentihopError
from sentihop.core.parameters import read_params
from sentihop.project import copy
from sentihop.project.params_file import set_params
from sentihop.project.validation import check_params
from tests.parameters import PARAMS
from tests.project.own_files import git, snapshot, write_csv, write_films, write_german

pytestmark = pytest.mark.slow


def init(arguments):
    result = CliRunner().invoke(app, ["init", *shlex.split(arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def params_in(folder):
    return check_params(read_params(Path(folder, "params.yaml")), "params.yaml")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return tmp_path / "here"


def test_inside_another_repository_it_makes_one_of_its_own(here):
    git(here, "init")
    outer = snapshot(here / ".git")
    init("deep/project")

    project = here / "deep/project"
    assert snapshot(here / ".git") == outer
    assert git(project, "rev-list", "--count", "HEAD") == "1"
    assert git(project, "status", "--porcelain") == ""
    assert {".dvc/config", "dvc.yaml", "stages/train.py"} < set(git(project, "ls-files").split())
    ours, theirs = check_params(PARAMS, "params.yaml"), params_in(project)
    assert theirs.aspect_datasets == [name for name in ours.aspect_datasets if name not in ours.own]
    assert (theirs.published, theirs.variants) == (ours.published, ours.variants)


def test_the_sample_with_chosen_variants():
    init("project --sample --variant memnet_loc2 --variant cnn --variant memnet")
    params = params_in("project")
    assert params.aspect_datasets + params.sentence_datasets == ["sample", "sample_sentences"]
    chosen = {family: names for family, names in params.variants.items() if names}
    assert chosen == {"memnet": ["memnet_loc2", "memnet"], "cnn": ["cnn"]}
    assert not (params.sweeps or params.studies.timing.datasets)


def test_beside_the_users_file_it_commits_only_its_own(here):
    content = write_films(here / "films.csv").read_bytes()
    init(". --data films.csv --name films")

    params = params_in(here)
    assert (params.aspect_datasets, params.sentence_datasets) == ([], ["films"])
    assert (list(params.datasets), params.published) == (["films"], {})
    assert git(here, "status", "--porcelain") == "?? films.csv"
    assert (here / "films.csv").read_bytes() == content


@pytest.mark.parametrize(("rows", "switch"), [("Satz", "encoder"), ("review", "encoder_sentences")])
def test_the_encoder_is_switched_on_for_the_task_of_the_users_file(here, rows, switch):
    (write_german if rows == "Satz" else write_films)(here / "mine.csv")
    init(f"project --data mine.csv --text-column {rows} --variant encoder")
    chosen = {family: names for family, names in params_in("project").variants.items() if names}
    assert chosen == {switch: ["encoder"]}


def test_the_own_datasets_of_the_installed_checkout_stay_behind(tmp_path, monkeypatch):
    checkout = tmp_path / "checkout"
    copy.copy_project(checkout, {"report_dir": "reports"})
    plain = read_params(checkout / "params.yaml")
    changes = {
        "aspect_datasets": [*plain["aspect_datasets"], "mine"],
        "studies.hops.datasets": [*plain["studies"]["hops"]["datasets"], "mine"],
        "datasets.mine": plain["datasets"]["mr"],
        "own.mine": {"train": "mine.csv", "test": "mine.csv"},
    }
    set_params(checkout / "params.yaml", changes)
    monkeypatch.delenv("SENTIHOP_PARAMS")
    monkeypatch.setattr(copy, "PACKAGE", checkout / "src/sentihop")
    monkeypatch.setattr(copy, "PIPELINE_FOLDER", checkout)
    init("project")
    assert read_params(Path("project/params.yaml")) == plain


def test_only_a_missing_part_of_the_git_identity_gets_a_stand_in(here, monkeypatch):
    for name in ("AUTHOR_NAME", "AUTHOR_EMAIL", "COMMITTER_NAME", "COMMITTER_EMAIL"):
        monkeypatch.delenv(f"GIT_{name}")
    git(here, "config", "--global", "user.name", "Ada")
    assert "git has no user.email" in init("project").stderr
    assert git("project", "log", "--format=%an %ae") == "Ada sentihop@localhost"


@pytest.mark.parametrize("name", ["params.yaml", "src/a.py", ".git/HEAD", "reports/README.md"])
def test_it_overwrites_nothing_now_or_at_the_first_run(here, name):
    write_csv(here / name, ["mine"])
    before = snapshot(here)
    with pytest.raises(SentihopError, match="exists, and the project would overwrite it"):
        init(".")
    assert snapshot(here) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("new/project --data texts.csv", "texts.csv has no labels"),
        (". --data texts.csv", "texts.csv has no labels"),
        ("project --data texts.csv --name laptop", "a published dataset"),
        ("project --data films.csv --variant memnet", "no variant for that is switched on"),
        ("project --variant bert", "'bert' is not a variant"),
        ("project --sample --data texts.csv", "Give --data or --sample"),
        ("project --language de", "Give it with --data"),
        ("texts.csv", "cannot hold a project"),
    ],
)
def test_a_failure_leaves_nothing_behind(here, arguments, cause):
    write_csv(here / "texts.csv", ["text"], ["Good"])
    write_films(here / "films.csv")
    before = snapshot(here)
    with pytest.raises(SentihopError, match=cause):
        init(arguments)
    assert snapshot(here) == before


def test_a_failure_of_git_leaves_nothing_behind(here, monkeypatch):
    git(here, "config", "--global", "commit.gpgSign", "true")
    git(here, "config", "--global", "gpg.program", shutil.which("false"))
    with pytest.raises(SentihopError, match="`git commit` failed"):
        init("project")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SentihopError, match="Install git"):
        init("project")
    assert snapshot(here) == {}
