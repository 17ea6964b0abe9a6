"""The simulation makes what it is asked for, and the test is calibrated on it."""

from dataclasses import astuple
from functools import partial

import numpy as np
import pytest

from sentihop.scoring import simulation_study
from sentihop.scoring.outcomes import dump_outcomes
from sentihop.scoring.simulation_study import (
    NOVELTY,
    Population,
    caught,
    false_alarms,
    page,
    simulate,
)

ASSUMED = {
    "restaurant": Population(1120, 606, accuracy=77.0, disagreement=9, seed_effect=0.5),
    "laptop": Population(638, 411, accuracy=67.0, disagreement=14, seed_effect=0.8),
}


def test_drawn_runs_have_the_measures_asked_for():
    asked = Population(20_000, 12_000, accuracy=70, disagreement=12, seed_effect=0.8)
    old, new = asked.draw(np.random.default_rng(0), runs=60, drop=4)
    assert astuple(Population.fit(old)) == pytest.approx(astuple(asked), rel=0.03, abs=0.2)
    assert old.accuracy - new.accuracy == pytest.approx(4, abs=0.4)


def test_novelty_is_the_further_disagreement_between_two_models():
    asked = Population(50_000, 30_000, accuracy=70, disagreement=12, seed_effect=0)
    old, new = asked.draw(np.random.default_rng(0), runs=2, novelty=5)
    assert 100 * (old.correct != new.correct).mean() == pytest.approx(17, abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize(("runs", "novelty"), [(5, 0), (3, 0), (5, NOVELTY)])
def test_equally_good_models_are_called_different_about_one_time_in_twenty(runs, novelty):
    nulls = simulate(ASSUMED["laptop"], runs, drop=0, novelty=novelty, trials=800)
    assert 2.5 < false_alarms(nulls, rows=1) < 7.5


@pytest.mark.slow
def test_a_drop_of_four_points_on_restaurant_is_caught():
    drops = simulate(ASSUMED["restaurant"], 5, drop=4, novelty=NOVELTY, trials=300)
    nulls = simulate(ASSUMED["restaurant"], 5, drop=0, novelty=NOVELTY, trials=100)
    assert caught(drops, nulls, rows=1) > 95
    assert caught(drops, nulls, rows=12) > 85


def test_the_study_prints_and_writes_the_page_of_some_outcomes(tmp_path, monkeypatch, capsys):
    row, noisy = (
        Population(90, 60, 75, disagreement, 1).draw(np.random.default_rng(0), runs=5)[0]
        for disagreement in (10, 30)
    )
    file = tmp_path / "outcomes.json"
    file.write_text(dump_outcomes({"shop": {"memnet": row, "lstm": noisy}, "mr": {"cnn": row}}))
    monkeypatch.setattr(simulation_study, "page", partial(page, trials=16))
    simulation_study.main(str(file))
    written = (tmp_path / "significance.md").read_text()
    assert written in capsys.readouterr().out
    _, models, alarms, powers = written.split("## ")
    assert f"{row.accuracy:.1f}" in models
    assert alarms.count("| shop") == powers.count("| shop") == 4
    assert alarms.count("| lstm") == 1 and "| mr" not in alarms
