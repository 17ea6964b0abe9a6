import pytest

from sentihop.scoring.spans import mean_of, score_found
from tests.report.synthetic import example, results, run

TEXT = "tea and jam and odd pie"
EXAMPLES = [example(TEXT, "tea", "good"), example(TEXT, "jam", "bad")]  # pie is in conflict


def spans(*bounds):
    return [{"start": start, "end": end} for start, end in bounds]


EXPECTED = [
    {"split": "test", "text": TEXT, "aspects": spans((0, 3), (8, 11), (20, 23))},
    {"split": "validation", "text": "soup", "aspects": spans((0, 4))},
    {"split": "test", "text": "we left", "aspects": []},
]


def score(test, judge):
    found = {"seed": 0, "validation": [spans((0, 4))], "test": test}
    return score_found(results(EXAMPLES, []), EXPECTED, found, "extractor", judge)


def test_a_worked_example():
    judge = run(EXAMPLES, "svm", 0.5, test_predictions=[1, 1])  # tea right, and jam wrong
    scored = score([spans((0, 3), (8, 11), (16, 23)), spans((3, 7))], judge)
    assert (scored["precision"], scored["recall"]) == pytest.approx((100 * 2 / 4, 100 * 2 / 3))
    assert (scored["span_f1"], scored["pair_f1"]) == pytest.approx((100 * 4 / 7, 100 * 2 / 7))
    assert scored["validation_span_f1"] == 100


def test_an_aspect_in_conflict_counts_as_a_span_and_never_as_a_pair():
    judge = run(EXAMPLES, "svm", 1, test_predictions=[1, 0])
    scored = score([EXPECTED[0]["aspects"], []], judge)
    assert (scored["span_f1"], scored["pair_f1"]) == pytest.approx((100, 100 * 2 / 3))


def test_finding_nothing_scores_zero_and_pairs_need_a_judge():
    mean = mean_of([score([[], []], None), score([EXPECTED[0]["aspects"], []], None)])
    assert (mean.seeds, mean.precision, mean.span_f1, mean.pair_f1) == (2, 50, 50, None)
