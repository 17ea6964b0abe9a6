import numpy as np
import pytest

from sentihop.scoring.choice import Choice
from sentihop.scoring.claims import gains, judge_claims, rank
from sentihop.scoring.outcomes import Outcomes
from sentihop.scoring.scores import RowScores, Standing


def study(accuracies, examples=2000, validation=None, failed=()):
    """Rows by name, and outcomes in which three seeds get those percentages right."""
    rows, outcomes = [], {}
    hardness = np.random.default_rng(0).random(examples)
    for number, (name, accuracy) in enumerate(accuracies.items()):
        kind, variant, settings = name.split("/") if "/" in name else ("headline", name, "")
        fields = dict(pair.split("=") for pair in settings.split(",") if pair)
        score = (validation or accuracies)[name]
        fields |= {"study": kind, "variant": variant, "validation_accuracy": score, "seeds": 3}
        fields["learned_nothing"] = 1 / 3 if name in failed else 0
        rows.append(RowScores.model_construct(dataset="shop", name=name, **fields))
        luck = np.random.default_rng(number).normal(0, 0.1, (3, examples))
        correct = (hardness + luck).argsort().argsort() < accuracy * examples / 100
        outcomes[name] = Outcomes(correct, (0, 1, 2), np.arange(examples), "one test set")
    return rows, outcomes


def claims(accuracies, **options):
    return {claim.name: claim for claim in judge_claims(*study(accuracies, **options))}


@pytest.mark.parametrize(
    ("lstm", "tdlstm", "standing"),
    [
        (60, 65, Standing.HOLDS),
        (60, 70, Standing.PARTLY),
        (70, 70, Standing.NOT_SHOWN),
        (70, 78, Standing.CONTRADICTED),
    ],
)
def test_memnet_must_beat_every_lstm(lstm, tdlstm, standing):
    found = claims({"memnet": 70, "lstm": lstm, "tdlstm": tdlstm})
    assert found["beats_lstms"].standing == standing


@pytest.mark.parametrize(
    ("memnet", "examples", "standing"),
    [
        (75, 2000, Standing.HOLDS),
        (80, 2000, Standing.HOLDS),
        (70, 2000, Standing.CONTRADICTED),
        (75, 40, Standing.NOT_SHOWN),  # equal, but being within noise is no match
    ],
)
def test_matching_the_svm_needs_evidence(memnet, examples, standing):
    found = claims({"memnet": memnet, "svm": 75}, examples=examples)
    assert found["matches_svm"].standing == standing


def test_one_location_model_that_helps_is_enough():
    found = claims({"memnet": 70, "memnet_loc1": 64, "memnet_loc2": 76})
    assert found["location_helps"].standing == Standing.HOLDS


def test_no_test_score_chooses_what_is_compared():
    names = ["svm", "hops/memnet/hops=1", "hops/memnet/hops=2", "hops/memnet/hops=3"]
    test, validation = (dict(zip(names, x, strict=True)) for x in ([70, 60, 90, 70], [9, 1, 2, 3]))
    found = claims(test, validation=validation)
    assert found["matches_svm"].comparisons[0].new == "hops/memnet/hops=3"
    assert found["hops_help"].comparisons[0].difference == pytest.approx(10)


def test_the_grid_changes_one_setting_at_a_time():
    grid = {(8, 0.1): 70, (8, 0.5): 70, (64, 0.1): 78, (64, 0.5): 78}
    found = claims({f"cnn_grid/cnn/batch_size={b},dropout={d}": x for (b, d), x in grid.items()})
    assert {name: (claim.standing, len(claim.comparisons)) for name, claim in found.items()} == {
        "batch_size_matters": (Standing.HOLDS, 2),
        "dropout_matters": (Standing.NOT_SHOWN, 2),
    }


def test_a_claim_with_nothing_to_compare_is_left_out():
    assert claims({"majority": 50, "hops/memnet/hops=1": 70}) == {}


def test_variants_are_ranked_on_validation():
    (ranking,) = rank(*study({"svm": 80, "lstm": 70}, validation={"svm": 60, "lstm": 65}))
    assert ranking.best == "lstm"
    assert [(each.old, each.verdict) for each in ranking.comparisons] == [("svm", "worse")]


def test_a_row_with_a_run_that_learned_nothing_backs_no_verdict():
    accuracies = {"memnet_loc4": 70, "memnet_loc4_linear": 50}
    assert claims(accuracies)["sigmoid_helps"].standing == Standing.HOLDS
    failed = ["memnet_loc4_linear"]
    claim = claims(accuracies, failed=failed)["sigmoid_helps"]
    assert (claim.standing, claim.comparisons, claim.failed) == (Standing.NO_VERDICT, [], failed)
    rows, outcomes = study(accuracies, failed=failed)
    assert rank(rows, outcomes)[0].comparisons == []
    assert gains(rows, outcomes, ours={"memnet_loc4"})[0].comparisons == []


def test_a_claim_about_several_models_holds_only_in_part_if_one_failed():
    claim = claims({"memnet": 70, "lstm": 50, "tdlstm": 60}, failed=["lstm"])["beats_lstms"]
    assert claim.standing == Standing.PARTLY
    assert [each.old for each in claim.comparisons] == ["tdlstm"]


def test_a_row_of_which_no_run_learned_anything_is_never_chosen():
    rows, outcomes = study({"lstm": 80, "svm": 78, "memnet": 70}, failed=["svm"])
    rows[0].learned_nothing = 1
    assert rank(rows, outcomes)[0].best == "svm"
    assert [row.name for row in Choice(rows).useful] == ["svm", "memnet"]
