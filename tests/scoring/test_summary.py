import pytest

from sentihop.core.errors import SentihopError
from sentihop.core.records import RUNS
from sentihop.scoring import claims, summary
from sentihop.scoring.measures import MEASURES
from sentihop.scoring.slices import UNION
from tests.report.synthetic import example, results, run

EXAMPLES = [
    example("good tea", "tea", "pos", "train"),
    example("bad jam", "jam", "neg", "validation"),
    example("good tea", "tea", "pos"),
    example("not good pie", "pie", "neg"),
    example("fine tea , bad pie", "tea", "pos"),
    example("fine tea , bad pie", "pie", "neg"),
    example("good tea", "tea", "pos", "robustness", "1"),
    example("bad tea", "tea", "neg", "robustness", "1"),
    example("good pie", "pie", "pos", "robustness", "2"),
]


def scripted(predictions, seed=0, **fields):
    """The run's own order of labels is not the alphabet's."""
    given = {"labels": ["pos", "neg"], "robustness_predictions": [0, 0, 0]} | fields
    return run(EXAMPLES, "lstm", 0.5, seed, test_predictions=predictions, **given)


def test_a_run_is_scored_at_the_epoch_picked_on_validation():
    history = {
        "validation_accuracy": [0.2, 0.6, 0.4],
        "test_accuracy": [0.25, 0.75, 1.0],
        "test_loss": [3.0, 2.0, 1.0],
    }
    one = scripted([0, 0, 0, 1], **history)
    score = summary.score_run(results(EXAMPLES, [one]), one)
    assert (score["accuracy"], score["accuracy_test_picked"]) == (75, 100)
    assert (score["validation_accuracy"], score["loss"]) == (60, 2)
    assert score["macro_f1"] == pytest.approx(100 * (4 / 5 + 2 / 3) / 2)
    assert (score["calibration_error"], score["calibration_error_raw"]) == pytest.approx((25, 24))
    assert (score["ars"], score["robustness_accuracy"]) == pytest.approx((50, 200 / 3))


@pytest.mark.parametrize("nothing", [None, []])
def test_a_run_with_only_test_predictions_is_scored_and_ranked(nothing):
    ours = scripted([0, 1, 0, 0])
    bare = {name: nothing if isinstance(ours[name], list) else None for name in RUNS.names}
    bare |= {"study": "headline", "dataset": "shop", "variant": "theirs", "seed": 0}
    bare |= {"labels": ["neg", "pos"], "test_predictions": [1, 0, 1, 0]}
    shop = results(EXAMPLES, [bare, ours])
    rows = summary.score_rows(shop)
    measured = {name: rows[0].mean(name) for name in MEASURES if rows[0].mean(name) is not None}
    assert measured == {"accuracy": 100, "macro_f1": 100}
    assert claims.rank(rows, shop.outcomes)[0].best == "lstm"
    assert {part.accuracy for part in summary.score_slices(shop) if part.variant == "theirs"} == {
        100
    }


def test_cross_validation_is_scored_on_the_training_and_then_the_validation_split():
    validation_first = [EXAMPLES[1], EXAMPLES[0], *EXAMPLES[2:]]
    one = scripted([0, 0, 0, 1], validation_predictions=[0], cv_predictions=[0, 1])
    score = summary.score_run(results(validation_first, [one]), one)
    assert (score["cv_accuracy"], score["cv_macro_f1"]) == (100, 100)
    assert score["validation_macro_f1"] == 0


def test_a_refitted_run_has_test_curves_only_up_to_its_epoch():
    one = scripted([0, 0, 0, 1], test_accuracy=[0.5, 0.75], test_loss=[3.0, 2.0])
    score = summary.score_run(results(EXAMPLES, [one]), one)
    assert (score["loss"], score["accuracy_test_picked"]) == (2, 75)


def test_a_row_is_the_mean_of_its_seeds():
    runs = [scripted([0, 0, 0, 1]), scripted([0, 0, 0, 0], seed=1)]
    shop = results(EXAMPLES, runs)
    (row,) = summary.score_rows(shop)
    assert (row.seeds, row.accuracy) == (2, 62.5)
    assert row.seed_deviation == pytest.approx(25 / 2**0.5)
    assert row.low < 50 and row.high > 75


def test_slices_give_accuracy_and_their_share_of_the_errors():
    slices = summary.score_slices(results(EXAMPLES, [scripted([0, 0, 0, 0])]))
    assert {part.name: (part.examples, part.accuracy, part.share_of_errors) for part in slices} == {
        "negation": (1, 0, 50),
        "disagreeing": (2, 50, 50),
        UNION: (1, 0, 50),
    }


def test_confusion_is_that_of_the_bundled_run():
    runs = [scripted([1, 1, 1, 1], seed=1), scripted([0, 0, 0, 1])]
    cells = summary.confusion(results(EXAMPLES, runs))
    assert [(cell.expected, cell.predicted, cell.count) for cell in cells] == [
        ("neg", "neg", 1),
        ("neg", "pos", 1),
        ("pos", "neg", 0),
        ("pos", "pos", 2),
    ]


def test_counts_leave_out_rewordings_and_shared_sentences_are_found():
    notes = {"sample": False, "skipped": {}, "repaired": {}}
    dataset = summary.describe(results(EXAMPLES, []), notes, {}, "glove")
    assert dataset.counts == {
        "train": {"neg": 0, "pos": 1},
        "validation": {"neg": 1, "pos": 0},
        "test": {"neg": 2, "pos": 2},
    }
    assert dataset.shared_sentences == 1


def test_a_run_on_other_data_is_refused():
    stale = scripted([0, 0, 0])
    with pytest.raises(SentihopError, match=r"shop: lstm has 3 predictions for the 4 .*dvc repro"):
        summary.score_run(results(EXAMPLES, [stale]), stale)
