"""Problems and the comparison of groups, in the data frames and in the JSON file."""

import json

import pandas as pd
import pytest

from sentihop.predict.rows import Tally
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.findings.summary import gap
from sentihop.reviews.outputs.files import Job, analyze_file
from sentihop.reviews.outputs.frames import findings_of
from tests.reviews.findings.made_up import finder


def shop(name, cold, reviews, month="2025-01"):
    texts = [f"The tea was {'cold' if n < cold else 'good'}. {name} {n}" for n in range(reviews)]
    return pd.DataFrame({"text": texts, "shop": name, "month": month})


SHOPS = pd.concat([shop("South", 3, 10), shop("North", 9, 10), shop("West", 1, 1)])


@pytest.mark.parametrize(
    ("counts", "low", "high"),
    [
        ((56, 70, 48, 80), 0.0524, 0.3339),
        ((9, 10, 3, 10), 0.1705, 0.8090),
        ((0, 10, 0, 20), -0.1611, 0.2775),
    ],
)
def test_the_interval_of_a_gap_is_newcombe_s(counts, low, high):
    assert gap(*counts)[1:] == pytest.approx((low, high), abs=1e-4)


def test_problems_stand_in_their_table_and_beside_themes_and_opinions():
    found = findings_of(finder(), SHOPS)
    (problem,) = found.problems.itertuples()
    assert (problem.theme, problem.complaints, problem.example) == ("tea", 13, "The tea was cold.")
    assert problem.complaint_share == round(13 / 21, 4)
    assert found.themes[["problems", "is_new"]].values.tolist() == [
        [f"{problem.problem} 13", False]
    ]
    complaints = found.opinions.label == "negative"
    assert set(found.opinions.problem[complaints]) == {problem.problem}
    assert found.opinions.problem[~complaints].isna().all()
    assert found.gaps.empty and found.by_group.empty


def test_a_users_column_called_problem_keeps_its_name():
    opinions = findings_of(finder(), SHOPS.assign(problem="mine"), keep="problem").opinions
    assert set(opinions.problem) == {"mine"} and opinions.problem_2.notna().sum() == 13


def test_the_widest_sure_gap_comes_first_and_not_that_of_a_tiny_group():
    found = findings_of(finder(), SHOPS, by="shop")
    shares = found.by_group.set_index("theme").loc["tea"].to_dict()
    assert shares == {"shop: North": 0.9, "shop: South": 0.3, "shop: West": 1}
    gaps = found.gaps[found.gaps.theme == "tea"]
    assert gaps[["group", "other_group", "gap"]].values.tolist() == [
        ["North", "South", 0.6],
        ["West", "South", 0.7],
        ["West", "North", 0.1],
    ]
    assert gaps.iloc[0, 7:13].tolist() == [9, 10, 0.9, 3, 10, 0.3]


def test_a_month_is_set_against_the_one_before_it_and_any_from_which_it_differs():
    months = [shop(f"n{n}", cold, 40, f"2025-0{n}") for n, cold in enumerate([4, 36, 20], 1)]
    gaps = findings_of(finder(), pd.concat(months), by="month").gaps
    columns = ["group", "other_group", "gap", "beyond_noise"]
    assert gaps[gaps.theme == "tea"][columns].values.tolist() == [
        ["2025-02", "2025-01", 0.8, True],
        ["2025-03", "2025-01", 0.4, True],
        ["2025-03", "2025-02", -0.4, True],
    ]


def test_the_json_file_has_the_tables_of_the_data_frames_and_is_replaced_by_the_next(tmp_path):
    SHOPS.to_csv(source := tmp_path / "reviews.csv", index=False)
    request = Job(source, columns=Columns(["shop"]), output=[tmp_path / "findings.json"])
    for _ in range(2):
        analyze_file(finder(), request, Tally())
    written = json.loads(request.output[0].read_text("utf-8"))
    found = findings_of(finder(), SHOPS, by="shop")
    for name in ("problems", "groups", "by_group", "gaps", "questions"):
        assert written[name] == getattr(found, name).to_dict("records")
    assert (written["reviews"], len(written["opinions"])) == (21, 21)
    assert written["headlines"][0].startswith("People complain most about tea, in 13 of 21 reviews")


@pytest.mark.parametrize("before", ["", "We sat. " * 300])
def test_an_example_shows_no_contact_details(before):
    text = f"{before}Write to ann@example.com. The tea was cold."
    model = finder()
    find = model.find
    model.find = lambda texts: [[m._replace(first=len(before)) for m in ms] for ms in find(texts)]
    found = findings_of(model, [text])
    examples = {*found.themes.example, *found.problems.example}
    assert examples == {"Write to [e-mail address]. The tea was cold."}
