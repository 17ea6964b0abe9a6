"""`sentihop init` as installed from a wheel and from a git URL, with no checkout in reach."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sentihop.project.copy import PIPELINE
from tests.pipeline.project import commit, run, stages_run, trained
from tests.project.own_files import git, snapshot

ROOT = Path(__file__).parents[2]
MARK = "# Only the installed copy has this line.\n"
PIP = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder with both installations, and the files of the source, which is then deleted."""
    folder = tmp_path_factory.mktemp("installed")
    source = folder / "source"
    source.mkdir()
    for name in (*PIPELINE, "src", "pyproject.toml", "README.md", "LICENSE"):
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, source / name)
    for name in ("dvc.yaml", "src/sentihop/core/errors.py"):
        (source / name).write_text((source / name).read_text("utf-8") + MARK, "utf-8")
    files = snapshot(source)
    git(source, "init")
    commit(source)

    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder]
    subprocess.run([*build, source], check=True)  # by way of an sdist
    for way, name in (("wheel", next(folder.glob("*.whl"))), ("git", f"git+{source.as_uri()}")):
        options = ["--no-compile", "--no-cache-dir", "--target", folder / way]
        subprocess.run([*PIP, *options, name], check=True)
    shutil.rmtree(source)
    return folder, files


def use(target, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(target))
    monkeypatch.setenv("PATH", str(target / "bin"), prepend=os.pathsep)


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_a_new_project_has_every_file_of_the_pipeline(installed, way, tmp_path, monkeypatch):
    folder, files = installed
    use(folder / way, monkeypatch)
    run(tmp_path, "sentihop init project --sample")

    def pipeline(found):
        copied = {*PIPELINE, "src"} - {"params.yaml"}
        names = {name for name in found if name.split("/")[0] in copied} - {"optional/dvc.lock"}
        return {name: found[name] for name in names}

    assert pipeline(snapshot(tmp_path / "project")) == pipeline(files)
    assert git(tmp_path / "project", "status", "--porcelain") == ""
    assert stages_run(run(tmp_path / "project", "dvc repro fetch")) == {"validate", "fetch"}


def test_an_experiment_runs_on_a_machine_without_a_git_identity(installed, tmp_path, monkeypatch):
    use(installed[0] / "wheel", monkeypatch)
    for name in ("AUTHOR_NAME", "AUTHOR_EMAIL", "COMMITTER_NAME", "COMMITTER_EMAIL"):
        monkeypatch.delenv(f"GIT_{name}")
    for name in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    assert "git has no user.name" in run(tmp_path, "sentihop init project --sample")

    project, stage = tmp_path / "project", "train_memnet@sample-memnet"
    printed = run(
        project, f"dvc exp run --name seven -S hops=7 {stage}", PYTHONPROFILEIMPORTTIME="1"
    )
    assert trained(printed) == {stage}
    imported = set(re.findall(r"\| +(\S+)$", printed, re.MULTILINE))
    assert "spacy.language" in imported and "torch.nn" not in imported
    assert '"hops": 7' in (project / "models/sample/memnet/config.json").read_text()
    assert "seven" in run(project, "dvc exp list")
