"""Our own models in the report: optional results, staleness, extraction and the picks."""

import csv
import json
import shutil
from contextlib import chdir

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sentihop.records import RUNS
from sentihop.reporting.speed import Point, advice, rate
from sentihop.scoring.scores import Row
from stages import score_optional
from stages.hashes import hashes_of
from tests.reporting import synthetic
from tests.reporting.synthetic import corpus, only, run_stages, without_studies, write_project

SHARES = {"svm": 0.7, "compact": 0.82, "encoder": 0.93}
PRETRAINED = f"maker/big@{'1234567890' * 4}"


def project(root, name):
    """A default run, and the encoder's results as its stages leave them."""
    seeds, examples = {"headline": 2, "sweep": 2}, corpus(400, robustness=30)
    params = without_studies(aspect_datasets=[name], sentence_datasets=[], seeds=seeds)
    params["variants"] = only(svm=["svm"], compact=["compact"])
    write_project(root, params, {name: examples}, lambda variant, _: SHARES[variant])
    runs = [
        synthetic.run(examples, "encoder", 0.93, seed, dataset=name, extra_data=[PRETRAINED])
        for seed in range(2)
    ]
    made, (expected, found) = (
        root / "data/optional/encoder" / name,
        synthetic.extraction(examples, 2),
    )
    for folder in (made, root / "data/annotations"):
        folder.mkdir(parents=True)
    pq.write_table(pa.Table.from_pylist(runs, RUNS), made / "runs.parquet")
    pq.write_table(found, made / "found.parquet")
    pq.write_table(expected, root / f"data/annotations/{name}.parquet")
    (root / "code.py").write_text("first")
    with chdir(root):
        inputs = hashes_of(["code.py", "params.yaml:encoder"], params)
        (made / "inputs.json").write_text(json.dumps(inputs))
        score_optional.main("encoder")
    return root


def report(root):
    for made in ("tables", "figures"):  # as DVC does before a stage
        shutil.rmtree(root / "reports" / made, ignore_errors=True)
    return " ".join((run_stages(root, "score", "report") / "README.md").read_text("utf-8").split())


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def test_rows_name_their_extra_data_and_are_compared_with_the_papers_best(tmp_path):
    page, reports = report(project(tmp_path, "restaurant")), tmp_path / "reports"
    gains = page.split("## Beyond the papers")[1].split("## ")[0].split("| restaurant | ")[1:]
    names = [row.split(" | ")[0] for row in gains]
    assert names == ["Feature+SVM", "Compact + cafes, bars", r"Encoder + maker/big\@1234567"]
    assert all("better" in row for row in gains[1:])
    assert "| Compact |" not in page
    assert "its inputs are unchanged" in page
    assert "encoder" not in (reports / "metrics.json").read_text()
    ours, theirs = rows(reports / "optional/encoder/runs.csv"), rows(reports / "runs.csv")
    assert (list(ours[0]), ours[0]["extra_data"]) == (list(theirs[0]), PRETRAINED)
    for folder, variant in (("", "compact"), ("optional/encoder", "encoder")):
        found = rows(reports / folder / "extraction.csv")[0]
        assert (found["variant"], found["precision"], found["recall"]) == (variant, "100.0", "50.0")


@pytest.mark.parametrize("change", [lambda f: f.write_text("second"), lambda f: f.unlink()])
def test_a_stale_row_is_marked_everywhere_and_wins_nothing(tmp_path, change):
    assert "The best variant on validation is encoder" in report(project(tmp_path, "shop"))
    change(tmp_path / "code.py")
    page = report(tmp_path)
    assert "The best variant on validation is compact" in page
    assert "**stale**, since code.py changed" in page
    assert page.count(r"maker/big\@1234567") == page.count(r"maker/big\@1234567 (stale)") > 1
    assert "1234567 (stale)" in (tmp_path / "reports/figures/dataset_shop.svg").read_text("utf-8")


def test_results_on_a_dataset_that_is_off_are_kept_and_not_shown(tmp_path):
    project(tmp_path, "shop")
    params = without_studies(aspect_datasets=["cafe"], sentence_datasets=[])
    write_project(tmp_path, params | {"variants": only(svm=["svm"])}, {"cafe": corpus(40)})
    assert "ncoder" not in report(tmp_path)
    assert "shop" in (tmp_path / "reports/optional/encoder/metrics.json").read_text()


def point(variant, validation, per_second, stale=False):
    own = {"variant": variant, "validation_accuracy": validation, "stale": stale}
    return Point(Row.model_construct(accuracy=100 - validation, **own), per_second, "")


def test_the_picks_go_by_validation_and_each_is_much_faster_than_the_last():
    points = [point("old", 99, 5, stale=True), point("big", 90, 30), point("mid", 80, 5000)]
    points += [point("near", 79, 9000), point("fast", 70, 60_000), point("majority", 60, 1e6)]
    assert advice(points) == (
        "pick big (10.0%, 30 a second) for accuracy, and where that is too slow, "
        "mid (20.0%, 5,000 a second), or else fast (30.0%, 60,000 a second)."
    )
    assert "no useful variant is much faster" in advice(points[-2:])
    assert "no variant is clearly better" in advice([point("weak", 61, 10), points[-1]])


def test_a_rate_has_two_digits():
    assert [rate(x) for x in (0.347, 36.4, 6843, 128_400, 2.34e6)] == [
        "0.35",
        "36",
        "6,800",
        "130,000",
        "2,300,000",
    ]
