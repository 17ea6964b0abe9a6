import numpy as np
import pytest
from scipy.stats import fisher_exact

from benchmarks.changes import PLANTED, alarms
from sentihop.reviews.findings.counts.changes import find_changes
from sentihop.reviews.findings.summary import Change, Grouping
from sentihop.reviews.outputs.terminal import describe_summary
from tests.reviews.findings.made_up import summary_of


@pytest.mark.slow
def test_shuffled_groups_raise_few_alarms():
    assert alarms(reviews=2000, planted=None, runs=40, themes=8).false <= 0.05


@pytest.mark.parametrize("planted", PLANTED)
def test_a_planted_change_is_found(planted):
    assert alarms(reviews=12_000, planted=planted, runs=4, themes=4).found == 1


def changes_of(parts, size=200):
    shops = Grouping("shop", list("abcd"[: len(parts)]), 0)
    return find_changes({"tea": np.array(parts)}, np.full(len(parts), size), [shops])


def test_one_bad_group_does_not_make_the_others_good():
    (change,), comparisons = changes_of([10, 90, 12, 9])
    assert (change.groups, change.is_higher, comparisons) == ((1,), True, 4)
    one_sided = fisher_exact([[90, 110], [31, 569]], alternative="greater").pvalue
    assert change.p_value / one_sided == pytest.approx(2 * 4)


@pytest.mark.parametrize("parts", [[10, 60], [60, 10]])
def test_of_two_groups_the_one_with_more_is_named(parts):
    assert [change.groups for change in changes_of(parts)[0]] == [(parts.index(60),)]


def reviews(is_cold):
    return [
        {"text": f"The tea was {'cold' if is_cold(shop, month) else 'good'}.", "shop": shop}
        | {"day": f"2025-0{month}-{day:02}"}
        for shop in ("North", "South", "West")
        for month in range(1, 7)
        for day in range(1, 11)
    ]


def test_a_date_and_a_second_column_place_a_change_in_both():
    summary = summary_of(reviews(lambda shop, m: shop == "North" and m >= 4), by=["shop", "day"])
    assert [grouping.column for grouping in summary.groupings] == ["day", "shop"]
    assert set(map(summary.where, summary.changes)) == {
        "North",
        "since 2025-04",
        "North, since 2025-04",
    }
    assert summary.themes[0].trends == {summary.complaint: "rising", summary.praise: "falling"}
    told = "North, since 2025-04: 100.0% of reviews (30 of 30), against 0.0% before"
    assert told in describe_summary(summary, 5)


def test_a_change_in_every_branch_is_told_once_and_one_that_is_over_is_no_trend():
    summary = summary_of(reviews(lambda shop, month: month == 3), by=["day", "shop"])
    assert list(map(summary.where, summary.changes)) == ["2025-03"]
    assert summary.themes[0].trends[summary.complaint] == "steady"


def test_a_change_that_has_ended_is_told_with_its_last_month():
    summary = summary_of(reviews(lambda shop, month: False), by=["day"])
    change = Change("tea", 0, (1, 2), None, 1, 1, 1, 1, 0.01)
    assert summary.where(change) == "2025-02 to 2025-03"


def test_a_second_change_names_the_group_that_its_figures_leave_out():
    cold = {"North": 45, "South": 20, "West": 1, "East": 1}
    rows = [
        {"text": "The tea was cold." if n < cold[shop] else "We left.", "shop": shop}
        for shop in cold
        for n in range(50)
    ]
    told = describe_summary(summary_of(rows, by=["shop"]), 5)
    assert "North: 90.0% of reviews (45 of 50), against 14.7% elsewhere\n" in told
    assert "South: 40.0% of reviews (20 of 50), against 2.0% elsewhere, leaving out North" in told


def test_a_period_leaves_out_no_month_that_comes_after_it():
    summary = summary_of(reviews(lambda shop, month: False), by=["day"])
    period = Change("tea", 0, (2, 4), None, 1, 1, 1, 1, 0.01, left_out=(0, 3, 5))
    assert summary.left_out(period) == ["2025-01", "2025-04"]
