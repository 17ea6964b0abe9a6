"""The published corpora, and files that users bring, against counts taken independently."""

import os
from collections import Counter
from pathlib import Path

import pytest

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import read_corpus, read_training_file

pytestmark = pytest.mark.slow

# File: positive, negative, neutral, conflict, unlabelled, skipped.
COUNTS = {
    "semeval14/Laptops_Train.xml": (994, 870, 464, 45, 0, 0),
    "semeval14/Laptops_Test_Gold.xml": (341, 128, 169, 16, 0, 0),
    "semeval14/Restaurants_Train.xml": (2164, 807, 637, 91, 0, 0),
    "semeval14/Restaurants_Test_Gold.xml": (728, 196, 196, 14, 0, 0),
    "semeval14/Laptop_Train_v2.xml": (987, 866, 460, 45, 0, 0),
    "semeval14/Restaurants_Train_v2.xml": (2164, 805, 633, 91, 0, 0),
    "mams/train.xml": (3380, 2764, 5042, 0, 0, 0),
    "mams/val.xml": (403, 325, 604, 0, 0, 0),
    "mams/test.xml": (400, 329, 607, 0, 0, 0),
    "other_formats/semeval16_restaurants_train.xml": (1220, 433, 61, 29, 0, 627),
    "other_formats/EN_REST_SB1_TEST.xml.gold": (460, 113, 28, 11, 0, 209),
    "other_formats/Laptops_Test_Data_phaseB.xml": (0, 0, 0, 0, 654, 0),
    "other_formats/Laptops_Test_Data_PhaseA.xml": (0, 0, 0, 0, 800, 0),
    "other_formats/Laptops_Test_Gold.xml.seg": (341, 128, 169, 0, 0, 0),
}


def real(name):
    if not (folder := os.environ.get("SENTIHOP_DATA")):
        pytest.skip("SENTIHOP_DATA does not name a folder of the real corpora")
    if not (path := Path(folder, name)).exists():
        pytest.skip(f"SENTIHOP_DATA has no {name}")
    return path


def total(reasons):
    return sum(map(len, reasons.values()))


@pytest.mark.parametrize("name", COUNTS)
def test_counts(name):
    corpus = read_corpus(real(name))
    tally = Counter(example.label for example in corpus.examples)
    labels = ["positive", "negative", "neutral", "conflict", None]
    assert (*(tally[label] for label in labels), total(corpus.skipped)) == COUNTS[name]


@pytest.mark.parametrize(("domain", "later"), [("Laptops", 69), ("Restaurants", 70)])
def test_no_aspect_moves_to_the_first_occurrence_of_its_term(domain, later):
    corpus = read_corpus(real(f"semeval14/{domain}_Train.xml"))
    assert sum(e.text.index(e.aspect) != e.start for e in corpus.examples) == later
    assert corpus.repaired == {}


@pytest.mark.parametrize("suffix", ["pos", "neg"])
def test_mr(suffix):
    path = real(f"mr/rt-polarity.{suffix}")
    _, corpus = read_training_file(path, "mr", suffix, False, ReadOptions())
    assert len(corpus.examples) == 5331


@pytest.mark.parametrize(("domain", "rows"), [("laptop", 1877), ("rest", 3530)])
def test_arts_has_three_rows_with_wrong_offsets(domain, rows):
    corpus = read_corpus(real(f"arts/{domain}_test_enriched.json"))
    assert len(corpus.examples) + total(corpus.skipped) == rows
    assert total(corpus.repaired) + total(corpus.skipped) == 3


def test_a_copy_that_went_through_a_spreadsheet():
    corpus = read_corpus(real("other_formats/Laptop_Train_v2.csv"))
    assert (len(corpus.examples), total(corpus.repaired), total(corpus.skipped)) == (2375, 8, 13)


@pytest.mark.parametrize(
    ("names", "opinions", "unnamed"),
    [
        (
            [f"dmaste/{d}/train.txt" for d in ("beauty", "electronics", "fashion", "home")],
            14606,
            6183,
        ),
        (["aste_v2/14lap/test.txt"], 543, 0),
        (["flightabsa/test.txt"], 590, 110),
        (["gerest/test.txt"], 880, 264),
        (["tsa_md/train.json"], 1212, 0),
    ],
    ids=["dmaste", "aste", "flights", "german", "tsa"],
)
def test_every_opinion_is_kept(names, opinions, unnamed):
    corpora = [read_corpus(real(name)) for name in names]
    kept = [opinion for corpus in corpora for opinion in corpus.opinions]
    assert (len(kept), sum(opinion.aspect is None for opinion in kept)) == (opinions, unnamed)
    assert sum(total(corpus.skipped) for corpus in corpora) == unnamed


def test_categories_are_not_aspect_terms():
    with pytest.raises(SentihopError, match="categories only, no aspect terms"):
        read_corpus(real("other_formats/EN_LAPT_SB1_TEST_.xml.gold"))
