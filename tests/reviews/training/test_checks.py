"""The card's shares, for a model whose finds are known."""

import os
import re
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from sentihop.predict.answers import FoundOpinion
from sentihop.reviews.model.scores import reviews_of
from sentihop.reviews.training.corpora import opinion_rows
from sentihop.reviews.training.scoring import requests
from sentihop.reviews.training.scoring.long_reviews import PARTS, by_ratings, in_their_reviews
from sentihop.reviews.training.scoring.translations import aspect_checks


def finds(text):
    """ "bad X", "good X" and "add X". It overlooks all but the first two of a text."""
    for match in list(re.finditer(r"(bad|good|add) ([\w']+)", text))[:2]:
        label = {"bad": "negative", "good": "positive", "add": "neutral"}[match[1]]
        yield FoundOpinion(
            text,
            match[2],
            *match.span(2),
            label,
            {},
            opinion_start=match.start(),
            is_request=match[1] == "add",
        )


MODEL = SimpleNamespace(analyze_many=lambda texts: [list(finds(text)) for text in texts])


def counts(checks):
    return {check.measure: (check.part, check.whole) for check in checks}


def test_a_complaint_that_is_lost_in_its_review_counts_against_the_model():
    review = "bad tea. We sat. good cake! bad soup."
    assert counts(in_their_reviews(MODEL, "", [review])) == {
        "flagged_alone": (2, 4),
        "also_in_review": (1, 2),
    }


def test_a_rater_counts_only_for_a_part_that_they_name_and_rate():
    reviews = pd.DataFrame(
        {"content": ["bad WiFi", "wifi, bad food", "bad tea", "bad wifi", "wifi"]}
    )
    reviews[list(PARTS)] = 0
    reviews["wifi_connectivity_rating"] = [1, 2, 1, 5, 3]
    assert counts(by_ratings(MODEL, "", reviews)) == {"low_raters": (1, 2), "high_raters": (1, 1)}


def test_requests_and_comparisons_are_counted_apart():
    kinds = [("add tea", "request"), ("tea please", "request"), ("I add milk", "none")]
    kinds += [("good rival", requests.LOST), ("add more like theirs", requests.LOST)]
    assert counts(requests.sentence_checks(MODEL, "", kinds)) == {
        "requests_found": (1, 2),
        "requests_right": (1, 2),
        "lost_praised": (1, 2),
    }


def test_a_translation_is_scored_though_its_apostrophes_are_not_escaped():
    lines = "good l'écran####[['L'écran', 'A#B', 'positive'], ['prix', 'A#C', 'negative']]\n"
    lines += "bad prix####[['NULL', 'A#B', 'negative']]\n"
    exact, _ = aspect_checks(MODEL, "fr", lines)
    assert (exact.part, exact.whole) == (2, 4)


def test_only_the_second_check_of_a_translation_overlooks_an_article():
    lines = "good lente, bad lado####[['La lente', 'A#B', 'positive'], ['do', 'A#C', 'negative']]"
    assert counts(aspect_checks(MODEL, "es", lines)) == {
        "aspect_label_f1": (0, 4),
        "aspect_label_f1_without_articles": (2, 4),
    }


@pytest.mark.skipif(not os.environ.get("SENTIHOP_DATA"), reason="it needs the real corpora")
def test_every_labelled_sentence_is_found_by_its_hash():
    data = Path(os.environ["SENTIHOP_DATA"])
    courses = reviews_of(opinion_rows(data / "roast/courses/test.txt", "test"))
    checks = requests.request_checks(MODEL, courses, Path())
    wholes = {check.corpus: check.whole for check in checks if check.measure == "requests_found"}
    labelled = pd.read_csv(requests.LABELS, sep="\t").query("kind == 'request'")
    assert wholes == labelled["corpus"].value_counts().to_dict()
