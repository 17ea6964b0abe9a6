"""Requests have a ranked list of their own in every output."""

import csv
import json

import pytest
from openpyxl import load_workbook

from sentihop.core.records import Opinion
from sentihop.predict.rows import Tally
from sentihop.predict.table import PREDICTIONS
from sentihop.reviews.findings.themes.requests import find_requests, is_against
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.topics import Topic, topic_of
from sentihop.reviews.outputs.files import Job, analyze_file
from sentihop.reviews.outputs.frames import findings_of
from tests.reviews.findings.made_up import embed, finder

REVIEWS = [
    "Please add chai. Please add more chai.",
    "The tea was cold. Please add chai.",
    "Please add more chai.",
    "Please fix zipper.",
    "The tea was good.",
]
RANKED = [["add more chai", 3], ["fix zipper", 1]]


@pytest.fixture(scope="module")
def found():
    return findings_of(finder(), REVIEWS)


def test_a_review_counts_once_in_a_request_however_it_is_worded(found):
    assert found.requests[["request", "reviews"]].to_numpy().tolist() == RANKED
    assert found.requests["example"][0] == "Please add more chai."
    assert found.opinions["is_request"].tolist() == [True, True, False, True, True, True, False]


def test_only_a_request_that_finds_fault_is_a_complaint(found):
    complaints = found.themes.set_index("theme")["complaints"]
    assert (complaints["zipper"], complaints.sum()) == (1, 2)


def test_the_summary_leads_with_a_common_request_and_counts_the_single_ones(found):
    assert "- The commonest request is “add more chai” (3 reviews)." in found.summary
    listed = found.summary.partition("What people ask for, counted in reviews\n")[2]
    assert listed.splitlines()[0:3:2] == [
        "1. add more chai, 3 reviews",
        "and 1 more request, which the workbook shows",
    ]


def test_without_requests_nothing_speaks_of_them():
    found = findings_of(finder(), REVIEWS[-1:])
    assert found.requests.empty and "ask for" not in found.summary


def test_a_request_under_a_heading_of_praise_is_no_praise():
    found = findings_of(finder(), REVIEWS[2:3], pros="text")
    assert found.opinions["label"].tolist() == ["neutral"]


def test_every_file_has_them(tmp_path):
    (source := tmp_path / "reviews.csv").write_text("\n".join(["text", *REVIEWS]))
    book, tables, rows, lines = (tmp_path / name for name in ("a.xlsx", "a.json", "a.csv", "a.txt"))
    analyze_file(
        finder(), Job(source, output=[book, tables, rows, rows.with_suffix(".parquet")]), Tally()
    )
    analyze_file(finder(), Job(source, output=[lines], form=PREDICTIONS), Tally())
    assert [[row[0], row[2]] for row in load_workbook(book)["requests"].values][1:] == RANKED
    listed = json.loads(tables.read_text("utf-8"))["requests"]
    assert [[row["request"], row["reviews"]] for row in listed] == RANKED
    with rows.open(encoding="utf-8-sig") as file:
        assert [row["request"] for row in csv.DictReader(file)][1:3] == ["add more chai", ""]
    flags = [json.loads(line)["is_request"] for line in lines.read_text().splitlines()]
    assert flags[1:3] == [True, False]


def test_a_plea_that_names_nothing_is_marked_but_is_neither_ranked_nor_a_problem():
    found = findings_of(finder(), ["Please fix lamp.", "Please fix it."], product="lamp")
    assert found.opinions["is_request"].all() and found.requests.empty
    assert set(found.opinions["theme"]) == {"(as a whole)"}


def test_a_plea_takes_its_name_from_an_aspect_in_another_sentence():
    request = Opinion("The map is slow. Please fix it.", 4, 7, "negative", 24, 30)
    assert topic_of(request, is_request=True).asked == "fix map"


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        *((p, True) for p in ("do not add chai", "don't add chai", "no more chai", "remove chai")),
        *((p, True) for p in ("stop serving chai", "wish they would get rid of chai", "不要加茶")),
        *((p, False) for p in ("add chai", "don't remove chai", "never take away the chai")),
        *((p, False) for p in ("fix the app not loading", "add a stop button", "fix drop down")),
        *((p, False) for p in ("add option to remove chai", "why not add chai")),
        *((p, False) for p in ("needs a removable lid", "stop crashing", "take out menu")),
        *((p, True) for p in ("can you remove chai", "chai should be removed", "fewer ads")),
    ],
)
def test_a_request_is_for_a_thing_or_against_it(phrase, expected):
    assert is_against(phrase) == expected


def test_a_request_against_a_thing_is_never_counted_with_one_for_it():
    topics = [Topic("chai", "", asked=p) for p in ("add chai", "offer chai", "do not add chai")]
    alike = Space(lambda phrases: embed(["chai"] * len(phrases)))
    assert list(find_requests(lambda: topics, alike, ()).values()) == [
        *["add chai"] * 2,
        "do not add chai",
    ]
