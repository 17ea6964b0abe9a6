"""The papers' data through the data stages, against the papers' own counts."""

import os
from collections import Counter
from pathlib import Path

import pytest

from tests import sample_data

pytestmark = pytest.mark.slow

TABLE_1 = {  # positive, negative and neutral, in the training and the test file
    "laptop": [(994, 870, 464), (341, 128, 169)],
    "restaurant": [(2164, 807, 637), (728, 196, 196)],
}


def rows_of(name):
    if not (folder := os.environ.get("SENTIHOP_DATA")):
        pytest.skip("SENTIHOP_DATA does not name a folder of the real corpora")
    for file in sample_data.PARAMS["published"][name].values():
        if not Path(folder, file).exists():
            pytest.skip(f"SENTIHOP_DATA has no {file}")
    return sample_data.tokens(name).to_pylist()


@pytest.mark.parametrize("name", TABLE_1)
def test_the_counts_are_table_1(name):
    rows = rows_of(name)
    for splits, expected in zip([("train", "validation"), ("test",)], TABLE_1[name], strict=True):
        counts = Counter(row["label"] for row in rows if row["split"] in splits)
        assert counts == dict(zip(["positive", "negative", "neutral"], expected, strict=True))


def test_mr_is_split_60_20_20_with_balanced_labels():
    counts = Counter((row["split"], row["label"]) for row in rows_of("mr"))
    sizes = {"train": 3199, "validation": 1066, "test": 1066}
    assert counts == {(s, label): n for s, n in sizes.items() for label in ("positive", "negative")}


@pytest.mark.parametrize("name", [*TABLE_1, "mr"])
def test_train_and_validation_share_no_text(name):
    rows = rows_of(name)
    train, validation = (
        {"".join(row["words"]) for row in rows if row["split"] == split}
        for split in ("train", "validation")
    )
    assert validation
    assert not train & validation


@pytest.mark.parametrize("name", TABLE_1)
def test_tokenizing_loses_and_moves_no_aspect(name):
    for row in rows_of(name):
        text, start, end = row["text"], row["start"], row["end"]
        words, first, last = row["words"], row["aspect_start"], row["aspect_end"]
        found = ["".join(part) for part in (words[:first], words[first:last], words[last:])]
        whole = [
            "".join(part.lower().split()) for part in (text[:start], text[start:end], text[end:])
        ]
        assert found[1] == whole[1] != ""
        if row["split"] == "robustness":  # a few of ARTS's texts are long enough to be narrowed
            assert whole[0].endswith(found[0])
            assert whole[2].startswith(found[2])
        else:
            assert found == whole
