"""Every stage on the sample, once, with a record of what each one imports."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from ruamel.yaml import YAML

from sentihop.models.registry import VARIANTS
from sentihop.project.sample import SAMPLE_PARAMS
from tests.pipeline.project import create, report_bytes, run, stages_run, trained

BLOCKS = ("lstm", "tdlstm", "tdlstm_att", "context_avg", "memnet", "cnn", "cnn_glove")
QUICK = {
    **SAMPLE_PARAMS,
    **{f"{block}.epochs": 2 for block in BLOCKS},
    "studies.hop_counts": [1, 2],
    "studies.location.variants": ["memnet_loc2"],
    "studies.cnn_grid.settings": [{"batch_size": 32, "dropout": p} for p in (0.1, 0.5)],
}
INERT = ("__init__.py", "errors.py", "answers.py")  # all of `import sentihop`; shapes no result
RECORDER = """
import atexit, json, os, sys

@atexit.register
def record():
    if "stages" in sys.modules:
        files = [getattr(m, "__dict__", {}).get("__file__") for m in list(sys.modules.values())]
        line = {"cmd": sys.orig_argv[1:], "files": files, "torch": "torch" in sys.modules}
        with open(os.environ["IMPORTS"], "a") as log:
            print(json.dumps(line), file=log)
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder, spy = create(tmp_path_factory.mktemp("whole"), QUICK), tmp_path_factory.mktemp("spy")
    (spy / "sitecustomize.py").write_text(RECORDER)
    log = str(folder / ".git/imports.jsonl")
    run(folder, "dvc repro", PYTHONPATH=str(spy), IMPORTS=log, SENTIHOP_WORKERS="1")
    return folder


@pytest.fixture(scope="module")
def stages(project):
    """Each stage's entry in dvc.lock, with the files that it imported."""
    lines = map(json.loads, (project / ".git/imports.jsonl").read_text().splitlines())
    imports = {" ".join(["python", *line.pop("cmd")]): line for line in lines}
    lock = YAML(typ="safe").load(project / "dvc.lock")["stages"]
    return {name: stage | imports[stage["cmd"]] for name, stage in lock.items()}


def test_every_variant_is_trained_saved_and_reported(project):
    reports = project / "reports/sample"
    metrics = json.loads((reports / "metrics.json").read_text())
    rows = {(dataset, variant) for dataset in metrics for variant in metrics[dataset]}
    assert {variant for _, variant in rows} == set(VARIANTS)
    assert {path.parts[-3:-1] for path in project.glob("models/*/*/config.json")} == rows
    runs = pd.read_csv(reports / "runs.csv")
    assert set(runs["study"]) == {"headline", "hops", "location", "cnn_grid"}
    assert "reproduces nothing" in (reports / "README.md").read_text()[:100]


def test_a_second_run_has_nothing_to_do(project):
    printed = run(project, "dvc repro")
    assert stages_run(printed) == set()
    assert "up to date" in printed


def test_deps_cover_all_the_code_that_a_stage_imports(project, stages):
    def deps(stage):
        return [project / dep["path"] for dep in stage["deps"]]

    uncovered = {}
    for name, stage in stages.items():
        covered = deps(stage)
        if project / "data/training_code.sha256" in covered:
            covered += deps(stages["fingerprint"])
        own = [Path(f) for f in stage["files"] if f and Path(f).is_relative_to(project)]
        assert len(own) > 3, f"{name} ran other code than the project's own"
        for file in own:
            if file.name not in INERT and not any(map(file.is_relative_to, covered)):
                uncovered.setdefault(name, []).append(str(file.relative_to(project)))
    assert uncovered == {}


def test_only_stages_that_run_a_torch_model_import_torch(stages):
    with_torch = {name.split("@")[0] for name, stage in stages.items() if stage["torch"]}
    assert with_torch == {"train_lstm", "train_context_avg", "train_cnn", "sweep_cnn", "timing"}


def test_every_parameter_is_declared_by_a_stage_that_does_work(project, stages):
    def leaves(block, prefix=""):
        for key, value in block.items():
            is_block = isinstance(value, dict) and value
            yield from leaves(value, f"{prefix}{key}.") if is_block else [f"{prefix}{key}."]

    declared = tuple(
        f"{key}."
        for name, stage in stages.items()
        if name != "validate"
        for key in stage.get("params", {}).get("params.yaml", {})
    )
    keys = leaves(YAML(typ="safe").load(project / "params.yaml"))
    assert [key for key in keys if not key.startswith(declared)] == ["own."]  # it is empty


@pytest.mark.parametrize(
    ("file", "old", "new", "stale"),
    [
        ("params.yaml", "hops: 3", "hops: 7", {"train_memnet"}),
        ("params.yaml", "filters: 128", "filters: 64", {"train_cnn", "sweep_cnn"}),
        ("src/sentihop/models/svm/features.py", "import", "import ", {"train_svm"}),
        ("src/sentihop/reporting/templates/report.md.j2", "Results", "Findings", set()),
    ],
)
def test_a_change_retrains_only_what_depends_on_it(project, file, old, new, stale):
    path = project / file
    before = path.read_text()
    path.write_text(before.replace(old, new, 1))
    try:
        changed = {name.split("@")[0] for name in json.loads(run(project, "dvc status --json"))}
    finally:
        path.write_text(before)
    assert changed, "the change went unseen"
    assert changed - {"validate", "score", "report", "explore", "timing_report"} == stale


def test_a_forced_rerun_with_more_workers_gives_the_same_bytes(project, tmp_path):
    folder = shutil.copytree(project, tmp_path / "again")
    models = "train_memnet@sample-memnet_loc4 train_lstm@sample-tdlstm_att sweep_cnn"
    command = f"dvc repro --force --single-item {models} score report"
    assert len(trained(run(folder, command, SENTIHOP_WORKERS="2"))) == 3
    for outputs in ("results", "models", "reports"):
        assert report_bytes(folder / outputs) == report_bytes(project / outputs)
