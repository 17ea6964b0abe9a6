import pytest
from ruamel.yaml import YAML

from sentihop.project import first_run
from sentihop.project.copy import copy_project, set_params
from sentihop.project.sample import SAMPLE_PARAMS

NO_STUDIES = {key: [] for key in SAMPLE_PARAMS if key.endswith(".datasets")}


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """The aspect datasets of each `dvc repro`, which here fails on all but the sample."""
    copy_project(tmp_path, {**NO_STUDIES, "aspect_datasets": ["laptop"], "sentence_datasets": []})
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SENTIHOP_DATA", raising=False)
    seen = []

    def repro():
        seen.append(YAML(typ="safe").load(first_run.PARAMS)["aspect_datasets"])
        return int(seen[-1] != ["sample"])

    monkeypatch.setattr(first_run, "_repro", repro)
    return seen


def test_without_the_real_data_it_turns_to_the_sample_and_says_how_to_go_back(runs, capsys):
    assert first_run.main() == 0
    assert runs == [["laptop"], ["sample"]]
    notice = capsys.readouterr().err
    assert "Laptops_Train.xml is missing" in notice
    assert "git restore params.yaml dvc.lock" in notice


def test_an_altered_file_is_not_hidden_behind_the_sample(runs, tmp_path):
    (tmp_path / "downloads").mkdir()
    (tmp_path / "downloads/Laptops_Train.xml").write_text("<sentences/>")
    assert first_run.main() == 1
    assert runs == [["laptop"]]


def test_a_bad_parameter_is_not_hidden_behind_the_sample(runs):
    set_params(first_run.PARAMS, {"hops": 0})
    assert first_run.main() == 1
    assert runs == [["laptop"]]
