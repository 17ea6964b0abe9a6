"""The benchmark's baseline is the same model, and its rounds are fair. Nothing here is timed."""

import numpy as np
import pytest

from benchmarks.baselines import fit_plain
from benchmarks.timer import Benchmark, run_benchmark
from benchmarks.workloads import memnet_prediction
from sentihop.models.base.model import TrainingData
from tests import sample_data

pytestmark = pytest.mark.slow


def test_the_two_sides_take_turns_after_one_round_of_warming_up(tmp_path):
    def note(side):
        with (tmp_path / "turns").open("a") as turns:
            turns.write(side)

    result = run_benchmark(Benchmark(lambda: note("b"), lambda: note("o"), rounds=3))
    assert (tmp_path / "turns").read_text() == "bobobobo"
    assert result["rounds"] == 3
    assert result["low"] <= result["ratio"] <= result["high"]


def test_both_sides_predict_the_same_probabilities():
    benchmark = memnet_prediction(
        sample_data.dataset("sample"), sample_data.plan("memnet", hops=9), 1
    )
    np.testing.assert_allclose(benchmark.ours(), benchmark.baseline(), atol=1e-5)


@pytest.mark.parametrize("variant", ["memnet", "tdlstm", "cnn_glove"])
def test_on_one_whole_batch_the_baseline_takes_the_same_steps(variant):
    dataset = sample_data.dataset(sample_data.dataset_name(variant))
    data = TrainingData(*dataset.splits["train"], len(dataset.labels), seed=0)
    fixed = {} if variant == "memnet" else {"dropout": 0.0}
    plan = sample_data.plan(variant, batch_size=len(data.targets), epochs=3, **fixed)
    ours = [epoch.loss for epoch in plan.family.code.fit(plan.settings, data)]
    plain = list(fit_plain(plan, data))
    assert plain == pytest.approx(ours, rel=1e-3)
    assert ours[-1] != pytest.approx(ours[0], rel=1e-2)
