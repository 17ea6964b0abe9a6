"""Formats that list a text's aspects: triplets, tags and nested records, in their other forms."""

import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example, Opinion
from sentihop.corpus.read import read_corpus
from sentihop.formats import limits, terms
from sentihop.formats.cells import parse_literal
from sentihop.formats.marks import marked, tuples
from sentihop.formats.readers import tagged, triplets

TEXT = "Good green tea , bad rice"
BOTH = [Example(TEXT, 5, 14, "positive"), Example(TEXT, 21, 25, "negative")]


def tags(*columns, between=" "):
    rows = zip(*(column.split() for column in columns), strict=True)
    return "".join(between.join(row) + "\n" for row in rows) + "\n"


LINES = [
    TEXT + "####[([1, 2], [0], 'POS'), ([5], [4], 'NEG')]####Grocery",
    TEXT + ' #### [[[1, 2], [0], "positive"], [[5], [4], "negative"]]',
    TEXT + "####[([1,\xa02],\xa0'POS'), ([5], 'NEG')]",
    TEXT + "####[('green tea', 'drinks', 'positive'), ('rice', 'food', 'negative')]",
    TEXT + "####[('green tea', 'drinks', 'Good', 'POS'), ('rice', 'food', 'bad', 'NEG')]",
    "Good green tea, bad rice####Good=O green=T-POS tea=T-POS ,=O bad=O rice=T-NEG",
    tags(TEXT, "O B-POS I-POS O O B-NEG"),
    tags(TEXT, "O B-positive E-positive O O S-negative", between="\t"),
    tags(TEXT, "O T-POS T-POS O O T-NEG"),
    tags(TEXT, "O I_POS I_POS O O I_NEG"),
    "-DOCSTART- -X- O\n\n" + tags(TEXT, "JJ JJ NN , JJ NN", "O B-POS L-POS O O U-NEG"),
    "# id = 1\n" + tags("1 2 3 4 5 6", TEXT, "O B-POS I-POS O O B-NEG", between="\t"),
    tags(TEXT, "O B-ASP I-ASP O O B-ASP", "-999 -999 -999 -999 -999 Negative")
    + tags(TEXT, "O B-ASP I-ASP O O B-ASP", "-999 Positive Positive -999 -999 -999"),
]
TEA = {"term": "green tea", "polarity": "positive"}
RICE = {"term": "rice", "polarity": "negative"}
LISTS = [
    {"aspects": [TEA, RICE]},
    {"aspectTerms": [TEA | {"from": "5", "to": "14"}, RICE | {"from": 21, "to": 25}]},
    {"found": [TEA | {"term": ["green", "tea"]}, RICE]},
    {"aspects": {"term": ["green tea", "rice"], "polarity": ["positive", "negative"]}},
    {"aspects": ["green tea", "rice"], "polarities": ["positive", "negative"]},
    {"aspects": {"green tea": "positive", "rice": "negative"}},
    {"aspects": [["green tea", "positive"], ["rice", "negative"]]},
    {"triplets": [["green tea", "Good", "positive"], ["rice", "bad", "negative"]]},
    {"labels": [[[1, 2], [0], "POS"], [[5], [4], "NEG"]]},
    {"labels": [[5, 14, "Positive"], [21, 25, "Negative"]]},
    {"label": "mixed", "targets": [TEA, RICE]},
    {
        "entities": [
            {"id": 1, "start_offset": 5, "end_offset": 14, "label": "positive"},
            {"id": 2, "start_offset": 21, "end_offset": 25, "label": "negative"},
        ]
    },
    {
        "label": [
            {"start": 5, "end": 14, "text": "green tea", "labels": ["positive"]},
            {"start": 21, "end": 25, "text": "rice", "labels": ["negative"]},
        ]
    },
]


@pytest.mark.parametrize("content", LINES)
def test_triplets_and_tags(read, content):
    corpus = read(content, "data.txt")
    assert (corpus.examples, corpus.skipped, corpus.repaired) == (BOTH, {}, {})


def as_csv(record):
    file = io.StringIO()
    csv.writer(file).writerows([record, record.values()])
    return file.getvalue()


@pytest.mark.parametrize("cells", LISTS)
@pytest.mark.parametrize("write", [json.dumps, as_csv, lambda r: json.dumps({"data": [r]})])
def test_a_list_of_aspects_in_a_record(read, cells, write):
    corpus = read(write({"text": TEXT} | cells), "data")
    assert (corpus.examples, corpus.skipped, corpus.repaired) == (BOTH, {}, {})


def test_a_list_of_aspects_in_parquet(tmp_path):
    pq.write_table(pa.Table.from_pylist([{"text": TEXT} | LISTS[0]]), tmp_path / "data")
    assert read_corpus(tmp_path / "data").examples == BOTH


def test_other_lists_are_plain_cells(read):
    record = {"text": TEXT, "label": ["good"], "replies": [{"text": "Yes"}], "votes": [1, 2]}
    assert read(json.dumps(record), "data").examples == [Example(TEXT, label="good")]


def test_one_cell_that_reads_like_a_list_leaves_a_table_flat(read):
    corpus = read("text,aspect,label\n" + "Good tea,tea,1\n" * 2 + "Odd ['a'],['a'],0\n")
    assert [example.label for example in corpus.examples] == ["1", "1", "0"]


def test_a_table_with_its_own_columns_is_read_by_them(read):
    record = {
        "text": TEXT,
        "label": "good",
        "entities": [{"start": 21, "end": 25, "label": "FOOD"}],
    }
    assert read(json.dumps(record), "data").examples == [Example(TEXT, label="good")]


def test_the_key_of_the_labels_can_be_named(read):
    record = {"text": TEXT, "aspects": [{"term": "rice", "stars": 2}]}
    assert read(json.dumps(record), "data", label="stars").examples == [Example(TEXT, 21, 25, "2")]


def test_a_list_of_opinions_in_an_unknown_form_is_refused(read):
    record = {"text": TEXT, "opinions": [{"about": "rice", "verdict": "negative"}]}
    with pytest.raises(
        SentihopError, match=r"no row gives an example.*not an aspect or an opinion"
    ):
        read(json.dumps(record), "data")


values = st.recursive(
    st.sampled_from([None, -1, 0, 5, 1.5, True, "", "rice", "NULL", "negative", "[1]"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["term", "start", "end", "label", "opinion", "span"]), inner
        )
    ),
    max_leaves=8,
)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(value=values)
def test_no_list_costs_another_record(tmp_path_factory, value):
    file = tmp_path_factory.getbasetemp() / "lists"
    records = [json.dumps({"text": TEXT, "aspects": each}) for each in ([TEA, RICE], value)]
    for lines in (records, [LINES[0], f"{TEXT}####{[value]}"]):
        file.write_text("\n".join(lines))
        assert read_corpus(file).examples[:2] == BOTH


def test_a_single_aspect_takes_its_records_label(read):
    record = {"text": TEXT, "aspects": ["rice"], "label": "negative", "data": {"text": "Other"}}
    assert read(json.dumps(record), "data").examples == BOTH[1:]


def task(*annotations):
    results = [{"result": [{"value": value} for value in values]} for values in annotations]
    return json.dumps([{"id": 1, "data": {"text": TEXT}, "annotations": results}])


def test_label_studio_choices_and_several_annotations(read):
    rice, choice = {"start": 21, "end": 25}, {"choices": ["Negative"]}
    assert read(task([choice]), "data").examples == [Example(TEXT, label="negative")]
    assert read(task([rice | {"labels": ["Aspect"]}, rice | choice]), "data").examples == BOTH[1:]
    differing = task([rice | {"labels": ["negative"]}], [rice | {"labels": ["neutral"]}])
    assert read(differing, "data").examples == [Example(TEXT, 21, 25, "conflict")]


def test_a_span_that_takes_in_spaces_is_trimmed_and_counted(read):
    corpus = read(json.dumps({"text": TEXT, "label": [[4, 15, "positive"]]}), "data")
    assert (corpus.examples, corpus.repaired) == (BOTH[:1], {marked.UNTIDY: [1]})


def test_offsets_may_count_an_emoji_twice(read):
    record = {"text": "😀 tea or tea", "aspects": [{"term": "tea", "start": 10, "end": 13}]}
    assert read(json.dumps(record), "data").examples == [Example(record["text"], 9, 12)]


@pytest.mark.parametrize(
    ("middle", "expected"), [("bad", (17, 20, None)), ("food", (None, None, "food"))]
)
def test_the_middle_of_three_strings_is_opinion_words_or_a_category(read, middle, expected):
    corpus = read(f"{TEXT}####[('rice', '{middle}', 'NEG')]", "data")
    assert corpus.opinions == [Opinion(TEXT, 21, 25, "negative", *expected)]


def test_a_table_keeps_opinions_too(read):
    rows = ["text,aspect,opinion,category,label", "Bad tea,tea,Bad,a,0", "Leaks,NULL,Leaks,b,0"]
    corpus = read("\n".join(rows))
    expected = [("Bad tea", 4, 7, "0", 0, 3, "a"), ("Leaks", None, None, "0", 0, 5, "b")]
    assert corpus.opinions == [Opinion(*values) for values in expected]
    assert corpus.skipped == {terms.NULL_TARGET: [3]}


def test_opinions_on_one_aspect_are_one_example(read):
    corpus = read("Hot weak tea####[([2], [0], 'POS'), ([2], [1], 'NEG')]", "data")
    assert corpus.examples == [Example("Hot weak tea", 9, 12, "conflict")]
    assert [(o.words, o.label) for o in corpus.opinions] == [
        ("Hot", "positive"),
        ("weak", "negative"),
    ]


def test_a_repeated_term_is_the_one_near_its_opinion_words(read):
    corpus = read("tea came , then weak tea####[('tea', 'drinks', 'negative', 'weak')]", "data")
    assert (corpus.examples[0].start, corpus.repaired) == (21, {marked.NEAREST: [1]})


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Tea", triplets.NO_LIST),
        ("Tea####[([0], [0], 'POS'", triplets.NO_LIST),
        ("Tea####[len('a')]", triplets.NO_LIST),
        ("Tea####" + "[" * 50_000, triplets.NO_LIST),
        ("Tea####[([7], [0], 'POS')]", tuples.BAD_INDEXES),
        ("Tea####[([-2], [0], 'POS')]", tuples.BAD_INDEXES),
        ("Tea####[([0.5], {}, 'POS')]", marked.UNKNOWN_MARK),
        ("Tea####[7]", marked.UNKNOWN_MARK),
    ],
    ids=range(8),
)
def test_a_bad_line_of_triplets_is_counted(read, line, reason):
    corpus = read(f"{line}\n{LINES[0]}", "data")
    assert (corpus.examples, corpus.skipped) == (BOTH, {reason: [1]})


def test_a_word_without_a_tag_costs_only_its_sentence(read):
    corpus = read(LINES[6] + "Fine O\ntea\n\n" + LINES[6], "data")
    assert (corpus.examples, corpus.skipped) == (BOTH * 2, {tagged.NO_TAG: [9]})


def test_a_literal_beyond_the_limit_is_not_parsed(monkeypatch):
    assert parse_literal("[('a', 1)]") == [("a", 1)]
    monkeypatch.setattr(limits, "LITERAL_CHARACTERS", 9)
    assert parse_literal("[('a', 1)]") is None
