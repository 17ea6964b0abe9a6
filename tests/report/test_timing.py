from sentihop.report.timing import Point, advice, page
from sentihop.scoring.scores import RowScores

ROWS = [
    {"variant": "lstm", "hops": None, "seconds": 3, "seconds_plain": 4},
    {"variant": "memnet", "hops": 9, "seconds": 0.5, "seconds_plain": 8},
    {"variant": "memnet", "hops": 1, "seconds": 0.1, "seconds_plain": 1},
]


def text(dataset, rows):
    return " ".join(page({dataset: {"hardware": "an abacus", "rows": rows}}, {}).split())


def test_the_speed_up_is_measured_for_the_deepest_memnet_and_may_be_a_loss():
    timing = text("restaurant", ROWS)
    assert "MemNet (9) is 6.0 times faster than the LSTM" in timing
    assert "2.0 times slower in plain PyTorch" in timing
    assert "hardware, MemNet (9) is 14.4 times faster" in timing  # the paper's 417 / 29
    assert "| LSTM | 3.000 | 4.000 | 417 |" in timing
    assert "an abacus" in timing


def test_another_dataset_has_no_paper_figures():
    timing = text("shop", ROWS)
    assert "6.0 times faster" in timing
    assert "Paper" not in timing and "15 times" not in timing


def test_without_an_lstm_there_is_only_the_table():
    timing = text("restaurant", ROWS[1:])
    assert "| MemNet (1) |" in timing and "times faster" not in timing


def test_with_no_dataset_the_page_says_so():
    assert "Nothing was timed" in page({}, {})


def point(variant, validation, per_second, stale=False):
    fields = {"variant": variant, "validation_accuracy": validation, "stale": stale}
    return Point(RowScores.model_construct(accuracy=100 - validation, **fields), per_second, "")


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
    rates = [advice([point("a", 90, x)]).split()[3] for x in (0.347, 36.4, 6843, 128_400, 2.34e6)]
    assert rates == ["0.35", "36", "6,800", "130,000", "2,300,000"]
