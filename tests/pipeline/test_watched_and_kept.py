"""Edits of the files that parameters name, and optional results while they are switched off."""

import shutil

import pytest

from sentihop.project.ci.check import check_project
from sentihop.project.params_file import set_params
from tests.pipeline.project import SMALL, commit, create, report_bytes, run, stages_run, trained

pytestmark = pytest.mark.usefixtures("warm")
ENCODER, MAJORITY = "train_encoder@sample-encoder", "train_majority@sample-majority"
TRAIN_ENCODER = f"dvc repro optional/dvc.yaml:{ENCODER}"


@pytest.fixture(scope="module")
def origin(tmp_path_factory, warm):
    changes = {"variants.memnet": [], "studies.hops.datasets": [], "encoder.epochs": 1}
    folder = create(tmp_path_factory.mktemp("origin"), SMALL | changes)
    run(folder, "dvc repro")
    commit(folder)
    return folder


@pytest.fixture
def project(origin, tmp_path, tiny_encoder):
    folder = shutil.copytree(origin, tmp_path / "project")
    shutil.copytree(tiny_encoder, folder / "tiny")
    set_params(folder / "params.yaml", {"encoder.pretrained": "tiny"})
    return folder


def stale(project):
    return {finding.reason for finding in check_project(project) if finding.stale}


def test_an_edited_file_of_vectors_retrains_what_reads_it(project):
    vectors = project / "mine.txt"
    vectors.write_text("the 0.1 0.2\nfood 0.3 0.4\n")
    set_params(project / "params.yaml", {"datasets.sample.vectors": "mine.txt"})
    assert trained(run(project, f"dvc repro {MAJORITY}")) == {MAJORITY}
    assert stages_run(run(project, f"dvc repro {MAJORITY}")) == set()
    assert "mine.txt changed" not in stale(project)

    project = project.rename(project.with_name("moved"))
    (project / vectors.name).write_text("the 0.1 0.2\nfood 0.5 0.6\n")
    assert ".watched" in run(project, "dvc status vocab")
    assert "mine.txt changed" in stale(project)
    assert trained(run(project, f"dvc exp run --temp {MAJORITY}")) == {MAJORITY}
    run(project, f"dvc repro {MAJORITY}")
    assert "mine.txt changed" not in stale(project)
    assert ".watched" not in run(project, "git status --short")


def test_an_edited_encoder_folder_retrains_the_encoder(project):
    set_params(project / "params.yaml", {"variants.encoder": ["encoder"]})
    run(project, TRAIN_ENCODER)
    assert stages_run(run(project, TRAIN_ENCODER)) == set()
    (project / "tiny/added_tokens.json").write_text("{}")
    before = report_bytes(project / "tiny")
    assert "what data/watched/encoder links to changed" in stale(project)
    assert trained(run(project, TRAIN_ENCODER)) == {ENCODER}
    assert report_bytes(project / "tiny") == before


def test_a_folder_edited_while_its_switch_is_off_fails_the_check_until_it_is_marked(project):
    set_params(project / "params.yaml", {"variants.encoder": ["encoder"]})
    run(project, "dvc repro")
    set_params(project / "params.yaml", {"variants.encoder": []})
    run(project, "dvc repro")
    assert stale(project) == set()
    (project / "tiny/added_tokens.json").write_text("{}")
    (reason,) = stale(project)
    run(project, reason.split("`")[1])
    page = (project / "reports/README.md").read_text("utf-8")
    assert "Encoder also learns from" in page
    assert "**stale**, since what data/watched/encoder links to changed" in page
    assert stale(project) == set()


def test_a_trained_encoder_outlives_its_switch_and_the_cache(project):
    run(project, f"dvc exp run optional/dvc.yaml:{ENCODER} -S variants.encoder=[encoder]")
    results = [project / "models/sample/encoder", project / "data/optional"]
    before = list(map(report_bytes, results))
    assert all(before)

    set_params(project / "params.yaml", {"variants.encoder": []})
    for command in ("dvc gc --workspace --force", "dvc exp run", "dvc checkout"):
        run(project, command)
        assert list(map(report_bytes, results)) == before, command
    run(project, "dvc gc --workspace --force")
    assert trained(run(project, "dvc exp run -S variants.encoder=[encoder]")) == set()
    assert list(map(report_bytes, results)) == before
