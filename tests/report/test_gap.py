"""The account of the gap is computed from its runs."""

import re
from contextlib import chdir
from types import SimpleNamespace

import pyarrow as pa
import pytest

from sentihop.core import paths
from sentihop.core.files import write_table
from sentihop.core.records import RUNS
from sentihop.report.gap import Gap, Step, as_table
from sentihop.scoring.scores import RowScores
from stages import score
from tests.report.synthetic import corpus, only, records, run_stages, without_studies, write_project

EXAMPLES = corpus(200)


def reports(root, right):
    """`right` gives how many of the 200 test examples each seed of each step gets right."""
    params = without_studies(aspect_datasets=["laptop"], sentence_datasets=[])
    write_project(root, params | {"variants": only(svm=["svm"])}, {"laptop": EXAMPLES})
    labels = sorted({row["label"] for row in EXAMPLES})
    truth = [labels.index(row["label"]) for row in EXAMPLES if row["split"] == "test"]
    shared = {"study": "gap", "dataset": "laptop", "hops": 7, "labels": labels}
    runs = [
        {"variant": step, "seed": seed, **shared}
        | {"test_predictions": [(label + (i >= count)) % 3 for i, label in enumerate(truth)]}
        for step, counts in right.items()
        for seed, count in enumerate(counts)
    ]
    with chdir(root):
        write_table(
            paths.study_runs("gap", "laptop", paths.OPTIONAL), pa.Table.from_pylist(runs, RUNS)
        )
        score.main("gap", "gap", "aspect_datasets", "a switch")
    return run_stages(root, "score", "report")


@pytest.mark.slow
@pytest.mark.usefixtures("figures_as_text")
@pytest.mark.parametrize(
    ("best", "gain", "ending"),
    [
        (140, 3.0, "That leaves 2.4 points unexplained."),
        (150, 8.0, "That takes it 2.6 points past the paper."),
    ],
)
def test_the_top_of_the_report_sums_the_steps_and_gives_the_rest(tmp_path, best, gain, ending):
    right = {"ours": [128, 132], "all_training_data": [137, 139], "optimiser": [130, 138]}
    folder = reports(tmp_path, right | {"seed_on_test": [best], "hops_on_test": [best + 2]})
    top, _, rest = " ".join((folder / "README.md").read_text("utf-8").split()).partition(" ## ")
    assert (
        "MemNet with 7 hops gets 65.0%, and the paper reports 72.37%. With the epoch and the seed "
        f"picked on the test set, it gains {gain} points. With our other guesses at the paper’s "
        f"protocol, it gains 2.0 points. {ending}"
    ) in top
    gains = re.findall(r"\| (?:yes|no) \| 7 \|(?: [^|]+ \|){3} (\S+) \| \S+ to ", rest)
    assert gains == ["+4.0", "−2.0", f"+{gain}", "+1.0"]
    assert "The paper’s best hop count gets 72.37." in rest
    rows = records(folder / "gap.csv")
    assert [(row["step"], float(row["accuracy"]), row["uses_test"]) for row in rows] == [
        ("ours", 65, "False"),
        ("all_training_data", 69, "False"),
        ("optimiser", 67, "False"),
        ("seed_on_test", best / 2, "True"),
        ("hops_on_test", best / 2 + 1, "True"),
    ]
    paired, alone = (float(rows[1][f"{k}high"]) - float(rows[1][f"{k}low"]) for k in ("gain_", ""))
    assert paired < alone
    assert "picks on the test set" in (folder / "figures/gap.svg").read_text("utf-8")


def test_a_step_with_a_run_that_learned_nothing_is_marked():
    def step(variant, share, gain=None):
        scores = {"accuracy": 60, "low": 55, "high": 65, "learned_nothing": share}
        return Step(RowScores.model_construct(variant=variant, hops=7, seeds=2, **scores), gain)

    drop = SimpleNamespace(difference=-9, low=-12, high=-6)
    steps = [step("ours", 0), step("optimiser", 0.5, drop), step("seed_on_test", 0, drop)]
    gap = Gap("laptop", steps)
    assert "protocol, it loses 9.0 points (1 of 4 runs learned nothing)" in gap.summary
    assert as_table(gap).count("learned nothing") == 1
