"""Exports of doccano and Label Studio, and layouts of the field with lists of opinions."""

import json
from pathlib import Path

import pytest

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import read_corpus
from sentihop.formats.marks import utf_16
from sentihop.formats.readers import label_studio
from sentihop.formats.readers.label_studio import GROUND_TRUTH, VOTED

CASES = Path(__file__).parent / "cases"
TEXT = "Good tea, bad rice"
SPANS = {"tea": (5, 8), "rice": (14, 18)}


def aspects(corpus):
    return [(example.aspect, example.label) for example in corpus.examples]


def test_doccano_counts_an_emoji_as_two_characters():
    corpus = read_corpus(CASES / "doccano_emoji.jsonl")
    assert [example.aspect for example in corpus.examples] == ["tea", "coffee", "pizza"]
    assert corpus.repaired == {utf_16.RECOUNTED: [1, 2, 3]}


@pytest.mark.parametrize(
    ("key", "coffee", "expected"),
    [("label", [7, 13], "was"), ("spans", [9, 15], "tea"), ("label", None, "tea")],
)
def test_offsets_that_fit_both_ways_count_like_the_rest_of_the_file(read, key, coffee, expected):
    records = [{"text": "😍😍😍😍 The tea was great", key: [[13, 16, "positive"]]}]
    records += [{"text": "😍😍 The coffee", key: [[*coffee, "positive"]]}] if coffee else []
    corpus = read("\n".join(map(json.dumps, records)), "data.jsonl")
    assert [example.aspect for example in corpus.examples] == [expected, "coffee"][: len(records)]


def test_doccanos_labels_from_people_who_agree_are_one(read):
    record = {"text": TEXT, "label": ["good", "good"]}
    assert read(json.dumps(record), "data").examples == [Example(TEXT, label="good")]


def test_label_studio_quotes_a_line_break_with_a_backslash():
    corpus = read_corpus(CASES / "label_studio_break.json")
    assert (aspects(corpus), corpus.skipped) == ([("battery\nlife", "negative")], {})


def annotation(flag=None, **labels):
    values = [
        {"start": SPANS[term][0], "end": SPANS[term][1], "text": term, "labels": [label]}
        for term, label in labels.items()
    ]
    return {"result": [{"value": value} for value in values]} | ({flag: True} if flag else {})


TEA, RICE = annotation(tea="positive"), annotation(rice="negative")
BAD_TEA = annotation(tea="negative")


@pytest.mark.parametrize("data", [{}, {label_studio.UNSURE: 0.5}], ids=["any", "unsure"])
@pytest.mark.parametrize(
    ("annotations", "expected", "repairs"),
    [
        ([TEA, TEA], {"tea": "positive"}, []),
        ([TEA, annotation("was_cancelled", tea="negative")], {"tea": "positive"}, []),
        (
            [annotation("ground_truth", tea="neutral"), TEA, RICE],
            {"tea": "neutral"},
            [GROUND_TRUTH],
        ),
        ([TEA, RICE], {"tea": "positive", "rice": "negative"}, [VOTED]),
        ([TEA, BAD_TEA], {"tea": "conflict"}, [VOTED]),
        ([TEA, TEA, BAD_TEA], {"tea": "positive"}, [VOTED]),
        ([TEA, TEA, RICE], {"tea": "positive"}, [VOTED]),
    ],
)
def test_several_annotations_of_a_task(read, data, annotations, expected, repairs):
    corpus = read(json.dumps([{"data": {"text": TEXT} | data, "annotations": annotations}]), "data")
    assert (aspects(corpus), list(corpus.repaired)) == (list(expected.items()), repairs)


@pytest.mark.parametrize(("choices", "label"), [("ab", "conflict"), ("aab", "a")])
def test_several_choices_for_a_whole_text(read, choices, label):
    annotations = [{"result": [{"value": {"choices": [choice]}}]} for choice in choices]
    corpus = read(json.dumps([{"data": {"text": TEXT}, "annotations": annotations}]), "data")
    assert (corpus.examples, list(corpus.repaired)) == ([Example(TEXT, label=label)], [VOTED])


def opinions(corpus):
    return [(opinion.aspect, opinion.words, opinion.label) for opinion in corpus.opinions]


def test_semeval_2022():
    expected = [("porter", "helpful", "positive"), ("lift", "slow", "negative")]
    assert opinions(read_corpus(CASES / "semeval22.json")) == expected


def test_semeval_2022_without_a_target_and_in_pieces(read):
    words = [["not", "good"], ["0:3", "9:13"]]
    listed = [
        {"Target": target, "Polar_expression": words, "Polarity": "Negative"}
        for target in ([["tea"], ["14:17"]], [[], []])
    ]
    corpus = read(json.dumps({"text": "not very good tea", "opinions": listed}), "data")
    assert opinions(corpus) == [(aspect, "not very good", "negative") for aspect in ("tea", None)]


def test_votes_by_worker_are_no_aspects():
    options = ReadOptions(text="description", label="review_majority")
    corpus = read_corpus(CASES / "cebab.json", options)
    assert corpus.examples == [Example("The soup was cold.", label="1")]


def test_a_list_in_an_unknown_layout_is_blamed_by_its_own_name(read):
    record = {"text": TEXT, "targets": [{"term": "FOOD#QUALITY", "polarity": "negative"}]}
    with pytest.raises(SentihopError, match="The column 'targets' was read as lists of aspects"):
        read(json.dumps(record), "data")
