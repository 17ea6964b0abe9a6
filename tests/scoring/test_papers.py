import pytest

from sentihop.scoring import papers


@pytest.mark.parametrize("dataset", ["laptop", "restaurant"])
def test_table_1_gives_the_majority_row_of_table_2(dataset):
    test = papers.counts(dataset)["test"]
    share = 100 * test["positive"] / sum(test.values())
    assert share == pytest.approx(papers.accuracy(dataset, "majority", None), abs=0.005)


@pytest.mark.parametrize(("dataset", "best"), [("laptop", 7), ("restaurant", 9)])
def test_memnet_is_best_at_the_hops_that_the_papers_text_names(dataset, best):
    assert max(range(1, 10), key=lambda hops: papers.accuracy(dataset, "memnet", hops)) == best


def test_what_no_paper_tried_has_no_figure():
    assert papers.accuracy("laptop", "memnet", 10) is None
    assert papers.accuracy("laptop", "memnet_loc2", 3) is None
    assert papers.accuracy("mams", "lstm", None) is None
    assert papers.seconds("laptop", "lstm", None) is None
    assert papers.cnn("mr", 128, 0.5) == {}
