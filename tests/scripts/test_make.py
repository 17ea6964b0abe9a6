"""What `make` does round `dvc repro`, which is replaced here."""

import shutil
from pathlib import Path

import pytest

from scripts import make
from sentihop.core.downloads import Pinned
from sentihop.core.errors import SentihopError
from sentihop.core.parameters import read_params
from sentihop.project.ci.check import check_readme
from sentihop.project.params_file import set_params
from tests.corpus.server import Status, serving
from tests.parameters import write_params
from tests.project.own_files import snapshot
from tests.report.synthetic import corpus, only, parameters, run_stages, write_project

pytestmark = pytest.mark.slow
README = "Before\n<!-- results: made -->\nold table\n<!-- end of results -->\nAfter\n"


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """The aspect datasets and the stages of each `dvc repro`."""
    write_params(tmp_path / "params.yaml")
    (tmp_path / "README.md").write_text(README)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SENTIHOP_DATA", raising=False)
    seen = []

    def repro(*stages, folder=Path()):
        seen.append((read_params(folder / "params.yaml")["aspect_datasets"], stages))
        return 0

    monkeypatch.setattr(make, "_repro", repro)
    return seen


def test_without_the_real_data_the_sample_runs_in_a_copy_and_nothing_else_changes(
    runs, tmp_path, capsys
):
    before = snapshot(tmp_path)
    assert [make.main(), make.main()] == [0, 0]
    assert runs == [(["sample"], ())] * 2
    notice = capsys.readouterr().err
    assert "Laptops_Train.xml is missing" in notice
    assert "build/sample/reports/README.md" in notice
    shutil.rmtree(tmp_path / "build")
    assert snapshot(tmp_path) == before


def test_an_altered_file_is_not_hidden_behind_the_sample(runs, tmp_path):
    (tmp_path / "downloads").mkdir()
    (tmp_path / "downloads/Laptops_Train.xml").write_text("<sentences/>")
    with pytest.raises(SentihopError, match="is not the published file"):
        make.main()
    assert runs == []


def test_a_busy_server_is_not_hidden_behind_the_sample(runs, monkeypatch):
    with serving({"/busy": Status(503)}, monkeypatch) as (url, _):
        file = Pinned("busy.xml", None, [f"{url}/busy"])
        monkeypatch.setattr("sentihop.corpus.locations.pinned", lambda _: file)
        with pytest.raises(SentihopError, match=r"503.*again later"):
            make.main()
    assert runs == []


def test_a_bad_parameter_is_not_hidden_behind_the_sample(runs):
    set_params(Path("params.yaml"), {"hops": 0})
    with pytest.raises(SentihopError, match="hops is 0"):
        make.main()
    assert runs == []


def test_the_main_table_comes_before_the_rest_and_the_readme_follows_the_report(
    runs, tmp_path, capsys, monkeypatch
):
    variants = only(majority=["majority"], memnet=["memnet"], compact=["compact"])
    params = parameters(aspect_datasets=["laptop"], sentence_datasets=[], variants=variants)
    params["studies"]["hop_counts"] = [7]
    write_project(tmp_path, params, {"laptop": corpus(40)}, lambda _, hops: 0.5 + (hops or 0) / 20)
    run_stages(tmp_path, "score", "report")
    monkeypatch.setattr(make, "_what_is_unavailable", lambda _: None)

    assert make.main() == 0
    first = ("train_majority@laptop-majority", "train_memnet@laptop-memnet")
    assert [stages for _, stages in runs] == [first, ()]
    table, printed = make.FIRST_TABLE.read_text("utf-8"), capsys.readouterr().out
    assert table in printed and "build/main_table.md" in printed
    assert "(53.45)" in table and "MemNet (3)" in table and "Compact" not in table
    readme = (tmp_path / "README.md").read_text("utf-8")
    assert readme.startswith("Before") and readme.endswith("After\n") and "old table" not in readme
    assert "| MemNet (7) | 8" in readme and "Compact also learns from cafes" in readme
    assert check_readme(tmp_path) == []
