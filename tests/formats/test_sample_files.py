from pathlib import Path

import pytest

import sentihop
from sentihop.corpus.inspection import find_repeats
from sentihop.corpus.read import read_corpus

SAMPLE = Path(sentihop.__file__).parent / "sample"


@pytest.mark.parametrize(
    "name",
    [
        "aspects_train.xml",
        "aspects_test.xml",
        "aspects_robustness.json",
        "sentences.pos",
        "sentences.neg",
    ],
)
def test_the_sample_is_clean(name):
    corpus = read_corpus(SAMPLE / name)
    assert (corpus.skipped, corpus.repaired, find_repeats(corpus)) == ({}, {}, ([], []))


@pytest.mark.parametrize("split", ["train", "test"])
def test_the_sample_has_the_hard_cases(split):
    corpus = read_corpus(SAMPLE / f"aspects_{split}.xml")
    examples = corpus.examples
    assert {e.label for e in examples} == {"positive", "negative", "neutral", "conflict"}
    assert set(corpus.sentences) > {e.text for e in examples}
    assert any(e.text.index(e.aspect) != e.start for e in examples)
    assert any(e.text[e.end].isalpha() for e in examples)


def test_each_robustness_group_starts_from_a_test_example():
    rows = read_corpus(SAMPLE / "aspects_robustness.json").examples
    firsts = {row.group: row._replace(group=None) for row in reversed(rows)}
    assert set(firsts.values()) <= set(read_corpus(SAMPLE / "aspects_test.xml").examples)
