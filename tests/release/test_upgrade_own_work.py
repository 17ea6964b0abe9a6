"""`sentihop upgrade`, on the project of version 0.2.0, which has a user's own work in it."""

import re
from pathlib import Path

import pandas as pd

from sentihop.core.parameters import read_params
from sentihop.project.params_file import set_params
from tests.parameters import ADDED
from tests.pipeline.project import commit, run, trained
from tests.project.own_files import snapshot
from tests.release.recorded import of_release

pytestmark = of_release("0.2.0")

OWN_WORK = (
    *("src/sentihop/models/centroid/", "dvc.yaml", "params.yaml", "models/", "exports/"),
    *("reports/", "cafe_reviews.csv", "corrections.", "themes.txt"),
)
OPTIONAL = Path("optional/params.yaml")
STAGE = re.compile(r"^  train_centroid:\n(    .*\n)+", re.MULTILINE)
STAGES = re.compile(r"^stages:\n.*?(?=^\w|\Z)", re.MULTILINE | re.DOTALL)


def merge_pipeline():
    """As `upgrade` asks: the new dvc.yaml, with the stage that the user had added to the old."""
    pipeline, new = Path("dvc.yaml"), Path("dvc.yaml.new")
    stage, text = STAGE.search(pipeline.read_text("utf-8"))[0], new.read_text("utf-8")
    pipeline.write_text(STAGES.sub(lambda found: found[0] + stage, STAGE.sub("", text)), "utf-8")
    new.unlink()


def centroid_accuracies():
    runs = pd.read_csv("reports/runs.csv").query("variant == 'centroid' and dataset == 'cafe'")
    return runs.set_index("seed")["accuracy"].to_dict()


def test_nothing_is_lost_and_the_pipeline_runs(project, warm):
    run(project, "git init")
    commit(project)
    before = {name: got for name, got in snapshot(project).items() if name.startswith(OWN_WORK)}
    adapt, adapted = read_params(OPTIONAL)["adapt"], snapshot(Path("models/cafe/general"))
    accuracies = centroid_accuracies()
    columns = {path: set(pd.read_csv(path).columns) for path in Path("reports").rglob("*.csv")}

    printed = run(project, "sentihop upgrade")
    after = snapshot(project)
    assert [name for name in before if after.get(name) != before[name]] == []
    assert read_params(OPTIONAL)["adapt"] == adapt
    assert Path(adapt["start"], "weights.safetensors").is_file()
    assert [name for name in after if name.endswith(".new")] == ["dvc.yaml.new"]
    assert "dvc.yaml: the new version is dvc.yaml.new." in printed
    merge_pipeline()
    assert "adapt@cafe" in run(project, "dvc stage list --name-only optional/dvc.yaml")

    # Only the user's family, on the user's corrections. The tutorial's test adapts.
    off = {f"variants.{name}": [] for name in ("majority", "memnet", "cnn", "compact")}
    quick = {"aspect_datasets": ["cafe"], "sentence_datasets": [], "extractor.epochs": 1}
    set_params(project / "params.yaml", off | quick | ADDED)
    set_params(OPTIONAL, {"adapt.datasets": []})
    assert "train_centroid@cafe-centroid" in trained(run(project, "dvc repro"))
    assert centroid_accuracies() == accuracies
    assert "| Nearest centroid" in Path("reports/README.md").read_text("utf-8")
    assert snapshot(Path("models/cafe/general")) == adapted
    for path, then in columns.items():
        assert then <= set(pd.read_csv(path).columns), path
    # The one-line example of docs/performance.md, on this run.
    assert pd.read_parquet("results/headline/cafe/centroid.parquet").test_loss[0][-1] > 0
