"""The least sure reviews go out, a person corrects them, and they are read back."""

import json

import pandas as pd
import pytest

from sentihop.core.errors import SentihopError
from sentihop.corpus.read import read_corpus
from sentihop.formats import terms
from sentihop.formats.readers import label_studio
from sentihop.formats.tables import corrections
from sentihop.predict.rows import Tally
from sentihop.reviews.outputs.files import Job, analyze_file
from tests.reviews.findings.made_up import finder

FIRST = "- 🙂 cold tea, nice Mug\nThe tea was cold??? It broke. The tea was good."
TEXTS = ["The jam was old.", "The pie was dry?", FIRST, FIRST, "We left."]
FOUND = [
    ("tea", "cold", "negative"),
    (None, "broke", "negative"),
    ("tea", "good", "positive"),
    ("pie", "dry", "negative"),
]


@pytest.fixture
def unsure(tmp_path):
    def write(name):
        pd.DataFrame({"text": TEXTS}).to_csv(source := tmp_path / "reviews.csv", index=False)
        analyze_file(finder(), Job(source, unsure=tmp_path / name, unsure_reviews=2), Tally())
        return tmp_path / name

    return write


def triplets(corpus):
    return [(opinion.aspect, opinion.words, opinion.label) for opinion in corpus.opinions]


@pytest.mark.parametrize("name", ["fix.xlsx", "fix.csv"])
def test_the_least_sure_reviews_come_back_whole_and_exactly(unsure, name):
    corpus = read_corpus(unsure(name))
    assert (triplets(corpus), corpus.sentences) == (FOUND, [FIRST, TEXTS[1]])
    assert corpus.opinions[0].opinion_start == FIRST.index("cold?")
    assert corpus.is_corrections


def test_rows_are_changed_deleted_added_and_marked_as_wrong(unsure):
    rows = pd.read_excel(path := unsure("fix.xlsx"), dtype=object).to_dict("records")
    rows[0] |= {"label": "Neutral ", "aspect": None}
    rows[1] = {"aspect": "mug", "opinion": "nice", "label": "positive"}  # under its review
    rows[3] |= {"wrong": "x"}
    rows.append(rows[2] | {"opinion": "cold", "aspect": "Tea", "start": None, "end": None})
    rows.append({"opinion": "never said", "label": "negative"})
    pd.DataFrame(rows).to_excel(path, index=False)
    corpus = read_corpus(path)
    assert triplets(corpus) == [
        (None, "cold", "neutral"),
        ("Mug", "nice", "positive"),
        ("tea", "good", "positive"),
        ("tea", "cold", "positive"),
    ]
    assert corpus.sentences == [FIRST, TEXTS[1]]
    assert corpus.skipped == {terms.NULL_TARGET: [2], corrections.NO_WORDS: [7]}


def test_label_studio_s_export_is_read_and_a_task_that_nobody_did_is_left_out(unsure):
    tasks = json.loads((path := unsure("fix.json")).read_text("utf-8"))
    results = tasks[0]["predictions"][0]["result"]
    tasks[0]["annotations"] = [{"result": results}]
    path.write_text(json.dumps(tasks))
    corpus = read_corpus(path)
    assert (triplets(corpus), corpus.sentences) == (FOUND[:3], [FIRST])
    assert corpus.skipped[label_studio.UNCORRECTED] == [2]
    assert corpus.is_corrections

    link = results[-1]  # drawn the other way, after the first aspect is deleted
    link["from_id"], link["to_id"] = link["to_id"], link["from_id"]
    del results[1]
    tasks[1]["annotations"] = [{"result": []}]
    path.write_text(json.dumps(tasks))
    corpus = read_corpus(path)
    assert triplets(corpus) == [(None, "cold", "negative"), *FOUND[1:3]]
    assert corpus.sentences == [FIRST, TEXTS[1]]


def test_corrections_are_never_overwritten_and_their_format_is_known_at_once(unsure):
    unsure("fix.csv")
    with pytest.raises(SentihopError, match="may hold corrections"):
        unsure("fix.csv")
    with pytest.raises(SentihopError, match=r"end the name in \.xlsx"):
        unsure("fix.txt")


def test_a_review_with_a_forgotten_label_is_left_out_whole(unsure):
    rows = pd.read_excel(path := unsure("fix.xlsx"), dtype=object)
    rows.loc[1, "label"] = None
    rows.to_excel(path, index=False)
    corpus = read_corpus(path)
    assert (triplets(corpus), corpus.skipped) == (FOUND[3:], {corrections.NO_LABEL: [3]})


@pytest.mark.parametrize("name", ["fix.csv", "fix.json"])
def test_a_review_of_one_star_in_which_nothing_was_found_comes_first(tmp_path, name):
    reviews = pd.DataFrame({"text": ["The pie was dry??", "We stayed.", "We left."]})
    reviews.assign(rating=[3, 5, 1]).to_csv(source := tmp_path / "reviews.csv", index=False)
    analyze_file(finder(), Job(source, unsure=tmp_path / name, unsure_reviews=1), Tally())
    written = (tmp_path / name).read_text("utf-8")
    assert "We left." in written and "pie" not in written
