"""Exports of shops, app stores and surveys, whose reviews are in no column called `text`."""

import csv
import io
import json
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import read_corpus, stream_rows
from sentihop.formats import cells
from sentihop.formats.columns import column_named
from sentihop.formats.tables import paths
from sentihop.formats.tables.text_choice import SeveralTextColumns

CASES = Path(__file__).parent / "cases"
TEXTS = ["The lid broke in a week.", "Lovely colour, and it boils fast"]
REVIEWS = [{"text": text, "stars": 1} for text in TEXTS]


def table(*rows, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "column", "count", "last"),
    [
        ("flag_column.tsv", "verified_reviews", 3, "Lovely colour."),
        ("surveymonkey.csv", "What could we do better?", 2, "The seats are uncomfortable"),
        ("long_question.csv", "Is there anything else that", 2, "Lovely cakes"),
        ("reviews_in_cell.csv", "Content", 5, "Very slow delivery."),
        ("appstore_rss.json", "content.label", 3, "The subscription is far too expensive."),
        ("takeout_maps.json", "properties.review", 3, "The subscription is far too expensive."),
    ],
)
def test_the_reviews_are_found_with_no_option(name, column, count, last):
    corpus = read_corpus(CASES / name)
    assert corpus.roles["text"].startswith(column)
    assert (len(set(corpus.lines)), corpus.sentences[-1], corpus.skipped) == (count, last, {})


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("review_count.csv", ["pros", "cons"]),
        ("two_text_columns.csv", ["Positive_Review", "Negative_Review"]),
    ],
)
def test_of_several_columns_of_text_one_has_to_be_chosen(name, columns):
    with pytest.raises(SeveralTextColumns, match="--text-column") as error:
        read_corpus(CASES / name)
    assert error.value.columns == columns


def test_a_usual_name_is_the_text_and_the_other_prose_is_named(tmp_path):
    (tmp_path / "data").write_text(table(["Pros", "Comments"], ["Boils fast", TEXTS[0]]))
    with stream_rows(tmp_path / "data") as rows:
        assert (rows.roles, rows.other_texts) == ({"text": "Comments"}, ["Pros"])


@pytest.mark.parametrize("text", [None, "reviews"])
def test_a_column_of_counts_is_no_text(read, text):
    with pytest.raises(SentihopError, match="'reviews' holds no text, but values such as '1,204'"):
        read(table(["name", "description", "reviews"], ["Kettle", TEXTS[1], "1,204"]), text=text)


TABLES = {
    "Qualtrics": [
        ["StartDate", "Q1", "Q2"],
        ["Start Date", "Why?", "What is your job title?"],
        ['{"ImportId":"startDate"}', '{"ImportId":"QID1"}', '{"ImportId":"QID2"}'],
        ["2025-01-02", TEXTS[0], "Head of sales"],
        ["2025-01-03", TEXTS[1], "Teacher of music"],
    ],
    "old Qualtrics": [["V1", "V2", "Q1"], ["StartDate", "EndDate", "Why?"]]
    + [["2025-01-02", "2025-01-02", text] for text in TEXTS],
    "SurveyMonkey": [["Respondent ID", "Rate us", "", ""], ["", "Food", "Price", "Comments"]]
    + [[7, "Good", "Poor", text] for text in TEXTS],
    "Google Forms": [["Timestamp", "How was it?", "Any comments?\n(optional)"]]
    + [["2025/01/02 10:00:00 AM GMT+1", "Very good", text] for text in TEXTS],
    "a data frame's index": [["", "stars", "said"]] + [[0, 1, text] for text in TEXTS],
    "a title": [["Our survey"], [], ["Guest name", "Guest comments"]]
    + [["Ann Lee", text] for text in TEXTS],
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_without_a_usual_name(read, name, delimiter):
    corpus = read(table(*TABLES[name], delimiter=delimiter))
    assert (corpus.sentences, corpus.skipped) == (TEXTS, {})


def test_joined_tables_without_a_usual_name(read):
    assert read(table(*TABLES["Google Forms"][:2]) * 2).sentences == TEXTS[:1] * 2


def test_a_workbook_without_a_usual_name(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Made by the survey tool"])
    sheet = workbook.create_sheet()
    for row in TABLES["Google Forms"]:
        sheet.append(row)
    workbook.save(tmp_path / "data")
    assert read_corpus(tmp_path / "data").sentences == TEXTS


def test_a_first_review_without_its_date_is_no_second_header(read):
    rows = [["id", "date", "text"], ["", "", TEXTS[0]], [2, "2025-01-02", TEXTS[1]]]
    assert read(table(*rows)).sentences == TEXTS


def test_a_first_review_with_words_for_its_numbers_is_no_second_header(read):
    rows = [["stars", "date", "text"], ["none", "today", TEXTS[0]], [2, "2025-01-02", TEXTS[1]]]
    assert read(table(*rows)).sentences == TEXTS


def test_a_lone_column_is_the_text_though_most_answer_no(read):
    assert read("comment\nNo\nNo\nYes\nToo slow\n").sentences[-1] == "Too slow"


@pytest.mark.parametrize(
    "first",
    [
        ["Why is the lid so loose?"],
        ["Is this a joke?", "Ann"],
        ["Please mend the lid"],
        ["Why? It broke.", "Ann"],
        ["Why so loud?", "Bo"],
    ],
)
def test_a_first_review_is_not_taken_for_a_header(read, first):
    with pytest.raises(SentihopError, match="header is missing"):
        read(table(first, *([text, "Bo"][: len(first)] for text in TEXTS)))


def test_a_message_gives_a_long_name_whole(read):
    question = "Is there anything else that you would like to tell us about your visit?"
    with pytest.raises(SeveralTextColumns) as error:
        read(table(["Why?", question], TEXTS))
    assert repr(question) in str(error.value)


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ((CASES / "mixed_delimiters.csv").read_text(), "semicolons"),
        (f"Stars,Said\n1\t{TEXTS[0]}\n5\t{TEXTS[1]}\n", "tabs"),
    ],
)
def test_a_header_with_another_delimiter_than_its_rows(read, content, rows):
    with pytest.raises(SentihopError, match=f"line 1: the header has commas .* rows have {rows}"):
        read(content)


DOCUMENTS = {
    "attributes": {"data": [{"attributes": {"title": "Not good", "body": t}} for t in TEXTS]},
    "a page": {"props": {"shop": {"kinds": [{"name": "Office supply"}]}, "reviews": REVIEWS}},
    "a place": {"result": {"text": "A shop on the corner", "reviews": REVIEWS}, "status": "OK"},
    "an answer": {"message": "Fetched all right", "data": REVIEWS},
    "lists in lists": [{"shops": [{"name": "Acme", "reviews": [review]}]} for review in REVIEWS],
    "by id": {"reviews": dict(zip("ab", REVIEWS, strict=True)), "total": 2},
    "pandas": {"review": dict(enumerate(TEXTS)), "stars": {0: 1, 1: 5}},
    "columns, then rows": {
        "columns": ["text", "n"],
        "index": [0, 1],
        "data": [[t, 1] for t in TEXTS],
    },
    "a list for each column": {"stars": [1, 5], "text": TEXTS},
    "replies": [{"body": t, "comments": [{"text": "Me too, sadly"}]} for t in TEXTS],
    "the writer's others": [{"text": t, "user": {"reviews": REVIEWS[:1]}} for t in TEXTS],
    "by product": {"kettle": REVIEWS[:1], "mug": [], "lamp": REVIEWS[1:]},
    "by product, within": {"total": 2, "shop": {"kettle": REVIEWS[:1], "lamp": REVIEWS[1:]}},
    "reviews and their replies": {"reviews": REVIEWS, "replies": REVIEWS[:1]},
    "a reply": [
        {"review": {"text": t, "product": "Steel kettle"}, "reply": r}
        for t in TEXTS[:1]
        for r in REVIEWS[1:]
    ]
    + [{"review": {"text": TEXTS[1]}}],
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_nested_json(read, name):
    corpus = read(json.dumps(DOCUMENTS[name]), "data.json")
    assert (corpus.sentences, corpus.skipped) == (TEXTS, {})


def test_a_review_keeps_the_cells_round_its_list(tmp_path):
    shop = {"shop": "Acme", "stars": 4, "reviews": REVIEWS[:1]}
    pq.write_table(pa.Table.from_pylist([shop]), tmp_path / "data")
    with stream_rows(tmp_path / "data") as rows:
        assert [row.cells for row in rows] == [{"shop": "Acme", "parent.stars": 4, **REVIEWS[0]}]


@pytest.mark.parametrize("text", ["feed.entry.title.label", "title.label"])
def test_a_path_names_a_column(text):
    corpus = read_corpus(
        CASES / "appstore_rss.json", ReadOptions(text=text, label="im:rating.label")
    )
    assert [(e.text, e.label) for e in corpus.examples] == [("My view", n) for n in "152"]


def test_a_list_for_each_product_keeps_its_name_and_can_be_read_alone(read, tmp_path):
    content = json.dumps(DOCUMENTS["by product"])
    (tmp_path / "all.json").write_text(content)
    with stream_rows(tmp_path / "all.json") as rows:
        assert [row.cells["key"] for row in rows] == ["kettle", "lamp"]
    assert read(content, "data.json", text="lamp.text").sentences == TEXTS[1:]


def test_of_two_lists_of_texts_one_has_to_be_named(read):
    content = json.dumps({"train": REVIEWS[:1], "test": REVIEWS[1:]})
    with pytest.raises(SentihopError, match=r"'train\.text', 'test\.text'.*--text-column"):
        read(content, "data.json")
    assert read(content, "data.json", text="test.text").sentences == TEXTS[1:]


@pytest.mark.parametrize("text", [None, "reviews"])
def test_lists_in_cells_that_are_empty_or_broken_are_counted(read, text):
    rows = [["shop", "reviews"], ["A", json.dumps(REVIEWS)], ["B", "[]"], ["C", '[{"text": "Cut']]
    corpus = read(table(*rows), text=text)
    assert (corpus.sentences, corpus.skipped) == (TEXTS, {cells.NO_TEXT: [3], paths.NO_LIST: [4]})


def test_tuples_of_reviews_in_a_cell_are_not_one_review(read):
    with pytest.raises(SentihopError, match="'reviews' is a list of tuples"):
        read(table(["shop", "reviews"], ["A", repr([("Rated 1.0", text) for text in TEXTS])]))


def test_a_list_of_tokens_is_no_list_of_reviews(read):
    with pytest.raises(SentihopError, match="'text' holds no text"):
        read(json.dumps([{"text": TEXTS[0].split()}]), "data.json")


def test_a_path_beside_a_plain_text_becomes_a_column_on_demand(tmp_path):
    (tmp_path / "data").write_text(json.dumps([{"text": TEXTS[0], "user": {"country": "PT"}}]))
    with stream_rows(tmp_path / "data") as rows:
        assert rows.columns == ["text", "user"]
        rows = paths.with_paths(rows, ["User.Country", None])
        assert [row.cells[column_named("country", rows.columns, "--by")] for row in rows] == ["PT"]
