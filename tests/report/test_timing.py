from sentihop.report.timing import Epoch, Timing, page

ROWS = [
    Epoch(variant="lstm", hops=None, seconds=3, seconds_plain=4),
    Epoch(variant="memnet", hops=9, seconds=0.5, seconds_plain=8),
    Epoch(variant="memnet", hops=1, seconds=0.1, seconds_plain=1),
]


def text(dataset, rows):
    return " ".join(page([Timing(dataset=dataset, hardware="an abacus", rows=rows)], {}).split())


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
    assert "Nothing was timed" in page([], {})
