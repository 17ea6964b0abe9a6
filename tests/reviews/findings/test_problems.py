from collections import Counter

import pytest

from sentihop.reviews.findings.summary import OTHER
from sentihop.reviews.findings.themes.topics import Topic
from tests.reviews.findings.grouped import complaints, themes_of


def problems(*counted):
    topics = complaints(*counted)
    themes = themes_of(topics)
    return Counter(themes.place(topic).problem for topic in topics)


def test_words_that_say_the_same_are_one_problem():
    found = problems(("food", "stale", 2), ("food", "not fresh", 1), ("food", "limited choice", 2))
    assert found == {"stale": 3, "little choice": 2}


def test_a_problem_keeps_the_reviews_word_if_they_never_use_the_list_s():
    assert problems(("food", "old", 2)) == {"old": 2}


def test_a_vague_complaint_takes_its_aspect_if_that_says_more_than_the_theme():
    found = problems(("food", "awful", 6), ("soup", "bad", 3), ("food selection", "poor", 2))
    assert found == {"poor in general": 6, "poor soup": 3, "little choice": 2}


def test_what_is_missing_is_named_however_it_is_said():
    found = problems(
        ("showers", "no", 2),
        ("", "had no showers", 1),
        ("shower", "no", 1),
        ("toilets", "dirty", 3),
    )
    assert found == {"no showers": 4, "dirty": 3}


def test_a_wording_that_stands_alone_names_no_problem_of_a_large_theme():
    assert problems(("tea", "wek", 1), ("tea", "stewed", 6)) == {OTHER: 1, "stewed": 6}


def test_the_usual_wording_is_the_most_typical_and_praise_has_no_problem():
    topics = [*complaints(("food", "stale", 5), ("food", "wilted", 1)), Topic("food", "good")]
    usual, rare, praise = map(themes_of(topics).place, topics[4:])
    assert usual.problem == rare.problem and praise.problem is None
    assert 1 >= usual.typicality > rare.typicality >= 0


@pytest.mark.parametrize(
    ("words", "problem"),
    [("no", "no tea"), ("too little", "not enough tea"), ("awful", "poor in general")],
)
def test_what_is_lacking_is_named_even_if_it_is_the_theme_itself(words, problem):
    topics = complaints(("tea", words, 3))
    assert themes_of(topics).place(topics[0]).problem == problem
