"""Grouping, with an encoder that knows a few synonyms and the common list."""

import random
from unicodedata import normalize

import pytest

from sentihop.core.records import Opinion
from sentihop.reviews.findings.summary import OTHER, WHOLE
from sentihop.reviews.findings.themes import clusters
from sentihop.reviews.findings.themes.grouping import themes_by_spelling
from sentihop.reviews.findings.themes.names import is_presentable
from sentihop.reviews.findings.themes.phrases import phrase_of, singular, spelling
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.topics import Topic, topic_of
from tests.reviews.findings.grouped import TOPICS, complaints, placed
from tests.reviews.findings.made_up import summary_of


@pytest.mark.parametrize(
    "same",
    [
        ["Battery", "batteries", "BATTERIES"],
        ["CD", "CDs"],
        ["touchpad", "touch pads"],
        ["mac & cheese", "Mac &amp; cheese"],
        ["dish", "Dishes"],
        ["glass", "glasses"],
        ["price", "prices"],
        ["knife", "knives"],
        ["mouse", "mice"],
        ["sales person", "Sales-people"],
        ["wine list", "Wine\nlists", "wine-list"],
        ["café", normalize("NFD", "Cafés")],
    ],
)
def test_case_hyphens_and_plurals_make_one_phrase(same):
    known = set(map(spelling, same))
    assert {singular(spelling(aspect), known) for aspect in same} == {spelling(same[0])}


@pytest.mark.parametrize("apart", [["fries"], ["os", "o"], ["bass", "bas"]])
def test_what_only_looks_like_a_plural_stays(apart):
    assert [singular(aspect, apart) for aspect in apart] == apart


@pytest.mark.parametrize(
    ("words", "phrase"),
    [
        ("The  Wi-Fi!", "wi-fi"),
        ("is very, very slow", "slow"),
        ("#1: USB 3.0", "1 usb 3.0"),
        ("👍", ""),
    ],
)
def test_a_phrase_is_plain_and_fits_a_themes_file(words, phrase):
    assert phrase_of(words) == phrase == phrase_of(phrase)


def test_synonyms_take_the_commonest_one_s_name_and_without_an_encoder_stay_apart():
    assert placed(TOPICS) == ["tea"] * 3 + ["zipper"] * 3 + ["jam"]
    spelled = themes_by_spelling(lambda: TOPICS, 7, Hints())
    assert [spelled.place(topic)[0] for topic in TOPICS] == [topic.aspect for topic in TOPICS]


def test_an_opinion_of_the_product_goes_by_its_words():
    summary = summary_of(
        [
            "This lamp was great.",
            "This lamp was great. This lamp was great.",
            "The lamp was broken.",
            "It broke.",
            "It broke.",
            "It snapped.",
            "It fell apart.",
            "The product was sturdy.",
            "It sucks.",
        ]
    )
    assert [(theme.name, theme.counts) for theme in summary.themes] == [("durability", [5, 0, 1])]
    assert (summary.whole.phrases, summary.whole.counts) == (["great", "sucks"], [1, 0, 2])


def test_neither_the_order_nor_the_chunks_change_the_themes(monkeypatch):
    expected = dict(zip(TOPICS, placed(TOPICS), strict=True))
    shuffled = random.Random(0).sample(TOPICS, len(TOPICS))
    monkeypatch.setattr(clusters, "LINKED", 4)
    assert placed(shuffled) == [expected[topic] for topic in shuffled]


def test_the_product_s_opinions_join_those_without_an_aspect():
    topics = complaints(("flight", "delayed", 1), ("", "late", 1), ("flight", "a disgrace", 1))
    topics = [topic._replace(words=phrase_of(topic.words)) for topic in topics]
    assert placed(topics) == ["delays", "delays", WHOLE]


def test_a_measure_or_the_product_s_name_makes_no_second_theme():
    aspects = ["jam", "jam quality", "selection of jams", "cafe jam", "leg room", "legroom"]
    topics = [Topic(aspect, "bad") for aspect in [*aspects, "jam", "legroom", "cafe"]]
    assert placed(topics, product=["cafe"])[:6] == ["jam"] * 4 + ["legroom"] * 2


def test_words_that_name_a_common_aspect_are_about_it():
    assert set(placed(complaints(("handle", "loose", 5), ("", "has no handle", 1)))) == {"handle"}


def test_a_misspelling_is_no_second_theme():
    assert set(placed(complaints(("processor", "bad", 3), ("processer", "bad", 2)))) == {
        "processor"
    }


def test_a_listed_person_is_staff():
    topics = complaints(("maria", "rude", 4), ("waiter", "rude", 1), ("staff", "rude", 1))
    assert set(placed(topics)) == {"staff"}


def test_themes_of_two_reviews_are_folded_and_their_opinions_go_by_telling_words():
    rare = complaints(("hinge", "bad", 2), ("rivet", "broke", 1), ("lid", "bad", 3))
    found = placed([*rare, *complaints(("", "broke", 40))])
    assert found[:6] == [OTHER, OTHER, "durability", "lid", "lid", "lid"]


def test_one_review_that_says_it_three_times_makes_no_theme():
    texts = [f"The tea was cold{'?' * n}" for n in range(1, 41)] + ["The lid was bad. " * 3]
    assert [theme.name for theme in summary_of(texts).themes] == ["tea"]


def test_folding_leaves_something_to_rank():
    assert placed([*complaints(("lid", "bad", 1)), *[Topic("tea", "good")] * 50])[0] == "lid"


def test_themes_by_spelling_are_folded_and_know_the_product_too():
    aspects = ["tea"] * 40 + ["lid", "lamps", "lamps", "lamps"]
    topics = [Topic(aspect, "", source=number) for number, aspect in enumerate(aspects)]
    themes = themes_by_spelling(lambda: topics, len(topics), Hints(product=["Lamp"]))
    assert [themes.place(topic).theme for topic in topics[39:42]] == ["tea", OTHER, WHOLE]


@pytest.mark.parametrize(
    "name", ["£90", "3x4x3", "a / b", "two hours", "lack of", "not a nice", "x", "a b c d"]
)
def test_what_is_no_name(name):
    assert not is_presentable(name)
    assert name not in placed(complaints((name, "odd", 4)))


@pytest.mark.parametrize(
    ("text", "case"), [("We met Jo.", 1), ("Hi. Jo was", 0), ("Jo was", 0), ("We met jo", -1)]
)
def test_a_capital_marks_a_name_only_within_a_sentence(text, case):
    start = text.lower().index("jo")
    assert topic_of(Opinion(text, start, start + 2)).capital == case


def test_a_theme_lists_no_person_s_name_among_its_phrases():
    (staff,) = summary_of(["The waiter was rude.", "The Maria was rude."]).themes
    assert (staff.counts[0], staff.phrases) == (2, ["waiter"])
