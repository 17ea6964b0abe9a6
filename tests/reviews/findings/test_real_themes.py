"""Grouping by the shipped space over the real base."""

import random

import pytest

import sentihop
from sentihop.core.errors import SentihopError
from sentihop.reviews.findings.summary import OTHER, WHOLE
from sentihop.reviews.findings.themes.topics import Topic
from tests.reviews.findings.grouped import complaints, placed, themes_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def space():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTIHOP_OFFLINE", "1")
        try:
            return sentihop.load("general").finder.space()
        except SentihopError:
            pytest.skip("the base of general is not here")


@pytest.mark.parametrize(
    ("aspect", "words", "theme", "problem"),
    [
        ("flight", "delayed for three hours", "delays", "delayed"),
        ("place", "extremely crowded at weekends", "crowding", "crowded"),
        ("product", "falls apart", "durability", "broken"),
        ("", "way too pricey", "price", "expensive"),
        ("", "utterly disgraceful", WHOLE, "poor in general"),
    ],
)
def test_unlisted_words_find_their_theme_and_problem(space, aspect, words, theme, problem):
    (topic,) = topics = complaints((aspect, words, 1))
    place = themes_of(topics, space=space).place(topic)
    assert (place.theme, place.problem) == (theme, problem)


@pytest.mark.parametrize("name", ["svetlana", "deepak", "farooq", "mr nakamura", "gurpreet", "jim"])
@pytest.mark.parametrize("capital", [0, 1])
def test_a_person_s_name_is_no_theme(space, name, capital):
    topics = [Topic(name, "rude", False, True, capital=capital)] * 5
    assert placed(topics, space=space) == ["staff"] * 5


def test_the_order_of_the_opinions_changes_nothing(space):
    aspects = ["", "lid", "lids", "cover", "cord", "cable", "spout", "staff", "water", "handle"]
    words = ["broke", "too short", "flimsy", "no", "awful", "leaks badly", "stiff", "wobbles"]
    draw = random.Random(0)
    topics = complaints(*((draw.choice(aspects), draw.choice(words), 1) for _ in range(120)))
    first, second = (themes_of(order, space=space) for order in (topics, topics[::-1]))
    assert list(map(first.place, topics)) == list(map(second.place, topics))
    assert len({first.place(topic).theme for topic in topics} - {WHOLE, OTHER}) > 3


@pytest.mark.parametrize(
    ("words", "is_verdict"),
    [
        ("won't let me edit my address", False),
        ("can't sync", False),
        ("infested with ants", False),
        ("would probably never return", True),
        ("truly deplorable", True),
    ],
)
def test_a_complaint_that_says_what_happened_is_no_bare_verdict(space, words, is_verdict):
    assert (placed(complaints(("", words, 1)), space=space) == [WHOLE]) == is_verdict
