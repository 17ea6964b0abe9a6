"""What the benchmarks record, and the page that shows it."""

import pytest

from benchmarks import page, pipeline, results
from sentihop.core.files import read_json, write_json

TIMES = {"ratio": 2.5, "baseline": "abc", "baseline_seconds": 10.0, "seconds": 4.0}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    def conditions(command):
        return {"hardware": "a chip", "version": "9", "commit": "f00", "command": command}

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(results, "conditions", conditions)


def test_the_page_gives_each_figure_its_conditions_and_names_what_was_not_measured():
    write_json(results.FILE, {"pipeline_cold": TIMES})  # it has no conditions
    results.record({"experiment_hops": TIMES}, "first")
    results.record({"test_suite": TIMES | {"ratio": 1.25}}, "second")
    assert list(read_json(results.FILE)) == ["experiment_hops", "test_suite"]
    text = " ".join(results.PAGE.read_text("utf-8").split())
    assert "| `experiment_hops` | `dvc exp run -S hops=7` | 2.5 | abc | 10.0 | 4.0 |" in text
    assert "`test_suite`: measured with `second`: sentihop 9, commit `f00`, on a chip." in text
    missing = "`pipeline_cold`, `pipeline_unchanged`, `analyze_start`, `analyze_again`"
    missing += ", `analyze_lounges`"
    assert f"Not measured: {missing}. Run" in text
    assert text.count("Not measured. Run") == len(page.TABLES) - 1


def test_an_entry_can_hold_a_whole_table():
    row = {"1000": 30.0, "2000": 70.0}
    results.record({"changes_found": {"month": row, "rare": {"500": 1.0}}}, "simulate")
    text = " ".join(results.PAGE.read_text("utf-8").split())
    assert "| `month` | One month rises to 15% | 30.0 | 70.0 | Measured" in text
    assert "`rare` |" not in text  # it was measured with other columns


@pytest.mark.parametrize("on_sample", [False, True])
def test_one_measurement_runs_alone_and_the_sample_records_nothing(on_sample, monkeypatch):
    seconds = {pipeline.RELEASE: 90, "head": 30}
    monkeypatch.setattr(pipeline, "git", lambda *_: "head")
    monkeypatch.setitem(pipeline.MEASUREMENTS, "experiment_hops", lambda side: seconds[side.commit])
    pipeline.main("experiment_hops", *["--sample"] * on_sample)
    stored = read_json(results.FILE) if results.FILE.exists() else {}
    ratios = {name: entry["ratio"] for name, entry in stored.items()}
    assert ratios == ({} if on_sample else {"experiment_hops": 3})
