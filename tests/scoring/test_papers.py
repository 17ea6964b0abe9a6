import pytest

from sentihop.scoring import papers


def accuracy(dataset, variant, **settings):
    return papers.figure("accuracy", dataset=dataset, variant=variant, **settings)


@pytest.mark.parametrize("dataset", ["laptop", "restaurant"])
def test_table_1_gives_the_majority_row_of_table_2(dataset):
    test = papers.COUNTS[dataset]["test"]
    share = 100 * test["positive"] / sum(test.values())
    assert share == pytest.approx(accuracy(dataset, "majority"), abs=0.005)


@pytest.mark.parametrize(("dataset", "best"), [("laptop", 7), ("restaurant", 9)])
def test_memnet_is_best_at_the_hops_that_the_papers_text_names(dataset, best):
    assert max(range(1, 10), key=lambda hops: accuracy(dataset, "memnet", hops=hops)) == best


def test_what_no_paper_tried_has_no_figure():
    assert accuracy("laptop", "memnet", hops=10) is None
    assert accuracy("laptop", "memnet_loc2", hops=3) is None
    assert accuracy("mams", "lstm") is None
    assert papers.figure("seconds", dataset="laptop", variant="lstm") is None
    assert accuracy("mr", "cnn", batch_size=128, dropout=0.5) is None


def test_a_figure_holds_at_any_setting_that_its_paper_does_not_name():
    assert papers.figure("ars", dataset="laptop", variant="memnet", hops=5) == 16.9
    assert papers.best_accuracy(dataset="restaurant", variant="memnet") == 80.95
