import pandas as pd
import pytest

from sentihop.reviews.findings.reading import scales
from sentihop.reviews.outputs.frames import findings_of
from tests.reviews.findings.made_up import finder, summary_of


def rated(cells, column="rating"):
    return summary_of([{"text": "The tea was cold.", column: cell} for cell in cells])


def stars(cells, column="rating"):
    agreement = rated(cells, column).agreement
    return agreement and [level.stars for level in agreement.levels for _ in range(level.reviews)]


@pytest.mark.parametrize(
    "cell", [4, 4.0, " 4,0", "4/5", "4 stars", "4.0 out of 5 stars", "FOUR", "★★★★☆", "⭐️" * 4]
)
def test_stars_however_written(cell):
    assert stars([cell]) == [4]


@pytest.mark.parametrize("cell", ["", "n/a", -1, 99, 450, "6/5", "2025-04-05", "4-May-25", True])
def test_a_stray_cell_is_no_rating(cell):
    assert stars([1, 4, 5, cell]) == [1, 4, 5]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2/10", "1/5", "4/10", "4/5", "10/10", "5/5"], [1, 1, 2, 4, 5, 5]),
        (["40%", "3 of 5", 4], [2, 3, 4]),
        (["2/10", 4, "9/10"], [2, 4, 9]),
        ([10, 10, 20, 40, 50], [1, 1, 2, 4, 5]),
        (["bubble_10", "bubble_50"], [1, 5]),
        ([20, 62, 80, 100], [1, 3, 4, 5]),
        ([2, 10, 10], [2, 10, 10]),
        ([1] * 12 + [4, 9], [1] * 12 + [4, 9]),
        ([4, 5] * 4 + [8], [4] * 4 + [5] * 4),
    ],
)
@pytest.mark.parametrize("column", ["rating", "score"])
def test_the_scale_is_the_column_s(cells, expected, column):
    assert stars(cells, column) == expected


@pytest.mark.parametrize("votes", [[412, 3, 57, 0, 9, 1], [1, 2, 1, 31, 4], [1, -2, 3, 1, 1]])
def test_votes_are_no_rating(votes):
    summary = rated(votes, "score")
    assert summary.agreement is None
    assert "'score' is not read as ratings" in summary.notes[0]


def test_thumbs_down_are_not_dropped_as_strays():
    assert "'rating' is not read as ratings" in rated([1, 1, 1, -1]).notes[0]


@pytest.mark.parametrize(
    ("cells", "is_noted"), [([0, 0, 3, 5], True), ([1, 5], False), ([0, 9], False), ([0, 1], False)]
)
def test_a_zero_that_may_mean_not_rated_gets_a_note(cells, is_noted):
    assert rated(cells).notes == [scales.ZEROS.format("2 reviews")] * is_noted


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (["NPS_Score"], "NPS_Score"),
        (["Average_Score", "Reviewer_Score"], "Reviewer_Score"),
        (["rating", "review_rating"], "review_rating"),
        (["score", "reviews.rating"], "reviews.rating"),
        (["wifi_rating", "overall_rating"], "overall_rating"),
    ],
)
def test_the_column_of_ratings(columns, expected):
    assert scales.rating_column(None, columns) == expected


def test_the_run_names_the_columns_that_it_read_and_a_rating_that_it_did_not():
    frame = pd.DataFrame({"review": ["It broke."], "head": ["Bad"], "wifi_rating": [2]})
    unused = (
        "the column 'wifi_rating' is not read. If it holds the reviews' ratings, "
        "name it with --rating"
    )
    assert findings_of(finder(), frame).notes == [unused, "read the text from 'review'"]
    assert findings_of(finder(), frame, title="head", rating="wifi_rating").notes == [
        "read the text from 'review', the titles from 'head', the ratings from 'wifi_rating'"
    ]
