"""One rule serves the split, the overlap count and `inspect`."""

import pandas as pd
import pytest

from sentihop.corpus.inspection import find_repeats
from sentihop.corpus.options import SplitSettings
from sentihop.corpus.read import read_corpus
from sentihop.corpus.split import split
from sentihop.scoring.summary import describe
from sentihop.text.cleaning import text_key
from tests.report.synthetic import example, results


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("The tea, was GOOD !", "the tea was good", True),
        ("caf\u00e9", "cafe\u0301", True),
        ("caf\u00e9", "cafe", False),
        ("👍", "👎", False),
    ],
)
def test_the_rule(one, other, is_same):
    assert (text_key(one) == text_key(other)) == is_same


def test_no_two_splits_share_a_text_that_differs_in_punctuation():
    rows = [("train", f"Text {n}{end}", "ab"[n % 2]) for n in range(40) for end in ".!"]
    table = pd.DataFrame(rows, columns=["split", "text", "label"])
    examples, _ = split(table, table, SplitSettings(validation=0.2, test=0.2, seed=0))
    assert list(examples["split"][::2]) == list(examples["split"][1::2])
    assert examples["split"].value_counts().to_dict() == {"train": 48, "validation": 16, "test": 16}


def test_the_overlap_count_sees_through_case_and_punctuation():
    rows = [example("Good tea !", "tea", "a", "train"), example("Bad tea", "tea", "b", "train")]
    rows += [example("good tea", "tea", "a"), example("odd tea", "tea", "b")]
    notes = {"sample": False, "skipped": {}, "repaired": {}}
    assert describe(results(rows, []), notes, {}, "vectors").shared_sentences == 1


def test_inspect_finds_the_same_repeats(tmp_path):
    (tmp_path / "a.csv").write_text("text,aspect\nGood tea!,tea\ngood tea,tea\ngood tea,good\n")
    assert find_repeats(read_corpus(tmp_path / "a.csv"))[0] == [[2, 3]]
