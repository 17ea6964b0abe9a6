import json
import random
from types import SimpleNamespace

import numpy as np
import pytest

from sentihop.core.errors import SentihopError
from sentihop.predict.rows import Tally
from sentihop.reviews.findings.opinions.finder import AspectFinder
from sentihop.reviews.findings.summary import OTHER, WHOLE
from sentihop.reviews.findings.themes.categories import find_categories
from sentihop.reviews.findings.themes.categories_file import categories_of
from sentihop.reviews.findings.themes.categories_subjects import claims_of, stems
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.space import Space, unit
from sentihop.reviews.findings.themes.topics import Topic
from sentihop.reviews.outputs.files import Job, analyze_file
from sentihop.reviews.outputs.frames import findings_of
from tests.reviews.findings.made_up import embed, finder

SPACE = Space(embed)
REVIEWS = ["The chai was cold. The zipper was stuck.", "The zip was stuck. It sucks."]


def placed(pairs, categories, space=SPACE, **hints):
    topics = [Topic(*pair) for pair in pairs]
    given = Hints(categories=categories_of(categories), **hints)
    themes = find_categories(lambda: topics, space, given)
    return [themes.place(topic).theme for topic in topics]


def test_an_opinion_is_in_a_category_of_the_whole_or_other():
    pairs = [("chai", "bad"), ("", "rude"), ("", "awful"), ("product", ""), ("zipper", "bad")]
    assert placed(pairs, ["TEA", "Staff"]) == ["TEA", "Staff", WHOLE, WHOLE, OTHER]


@pytest.mark.parametrize(
    ("phrase", "pair"),
    [
        ("waiter", ("waiter", "rude")),
        ("rude", ("waiter", "rude")),
        ("awful", ("", "awful")),
        ("waiters", ("head waiter's desk", "rude")),
        ("wi-fi", ("free wifi", "rude")),
        ("checkin", ("check in", "rude")),
        ("rude waiter", ("waiter", "rude")),
        ("the waiter was rude", ("waiter", "rude")),
    ],
)
def test_a_listed_phrase_wins_over_any_meaning(phrase, pair):
    assert placed([pair], {"Staff": [], "Q7": [phrase]}) == ["Q7"]


def test_of_two_listed_phrases_the_longer_wins_and_then_the_aspect():
    categories = {"A": ["tea"], "B": ["cold", "tea pot"], "C": ["art"]}
    pairs = [("tea", "cold"), ("tea pot", "bad"), ("cart", "bad")]
    assert placed(pairs, categories) == ["A", "B", OTHER]


def test_a_plural_is_its_singular_and_no_other_word():
    singulars = stems("fee box glass movie bus menu house delay party part busy")
    assert singulars[:-1] == stems(
        "fees boxes glasses movies buses menus houses delays parties parts"
    )
    assert len(set(singulars)) == len(singulars)


def test_the_values_of_a_column_take_nothing_from_a_category():
    pairs = [("tea", "awful"), ("teas", "awful"), ("quay", "awful")]
    assert placed(pairs, ["Tea"], groups=["Tea", "Quay"]) == ["Tea", "Tea", WHOLE]


def test_a_phrase_for_the_whole_does_not_take_its_first_word():
    categories = {"Rooms": [], "Overall": ["room for improvement"]}
    assert placed([("room", "awful")], categories) == ["Rooms"]


@pytest.mark.parametrize(("phrase", "theme"), [("hotel", OTHER), ("inn", OTHER), ("great", WHOLE)])
def test_nothing_is_guessed_once_the_file_names_the_product(phrase, theme):
    pointed = [("lamp", "awful", True, True, review) for review in range(3)]
    assert set(placed(pointed, {"Tea": [], WHOLE: [phrase]})) == {theme}


def test_a_person_s_name_is_in_no_problem():
    topics = [Topic("zorb", words, False, True, capital=1) for words in ["rude", "awful"] * 3]
    hints = Hints(product=["hotel"], categories=categories_of(["Tea"]))
    themes = find_categories(lambda: topics, SPACE, hints)
    assert not any("zorb" in themes.place(topic).problem for topic in topics)


def test_a_name_stands_for_subjects_and_the_narrower_name_has_its_own():
    taken, free = claims_of({"Facilities": [], "WiFi": [], "Food quality": [], "Q7": ["fees"]})
    assert "parking" in taken["Facilities"]
    assert "wifi" not in taken["Facilities"]
    assert (taken["WiFi"], taken["Food quality"]) == (["wifi"], ["food", "taste"])
    assert taken["Q7"] == ["price"]
    assert "quality" in free


def test_the_list_may_name_the_product():
    pairs = [("lamp", "awful"), ("lamps", "rude"), ("", "zzz")]
    assert placed(pairs, {"Staff": [], WHOLE: ["lamp", "zzz"]}) == [WHOLE, "Staff", WHOLE]


def test_a_person_is_of_the_staff_or_of_the_teachers():
    pairs = [("dr okafor", "bad"), ("maria", "bad")]
    assert placed(pairs, ["Tea", "Staff"]) == ["Staff"] * 2
    assert placed(pairs, ["Tea", "Faculty"]) == ["Faculty"] * 2


def test_a_category_is_not_taken_for_the_product():
    assert set(placed([("tea", "bad", True)] * 30, ["Tea", "Staff"])) == {"Tea"}


@pytest.mark.slow
def test_with_the_product_named_the_other_reviews_change_nothing():
    chance, names = random.Random(0), ["Tea", "Staff", "Price"]
    aspects, words = ["", "lamp", "chai", "zip", "waiter", "maria"], ["bad", "rude", "costly"]
    pairs = [(chance.choice(aspects), chance.choice(words), True) for _ in range(60)]
    together = dict(zip(pairs, placed(pairs, names, product=["lamp"]), strict=True))
    assert len(set(together.values())) == len(names) + 2
    for (aspect, judged, _), theme in list(together.items())[::2]:
        assert placed([(aspect, judged)], names, product=["lamp"]) == [theme]


@pytest.mark.slow
def test_empty_categories_are_listed_and_other_says_what_it_is_about(tmp_path):
    (source := tmp_path / "reviews.txt").write_text("\n".join(REVIEWS))
    (listed := tmp_path / "list.txt").write_text("Parking\nTea")
    request = Job(source, output=[tmp_path / "rows.jsonl"], categories=listed)
    summary = analyze_file(finder(), request, Tally())
    assert [(theme.name, theme.reviews) for theme in summary.themes] == [("Tea", 1), ("Parking", 0)]
    assert [problem.name for problem in summary.themes[0].problems] == ["cold"]
    assert [(problem.name, problem.reviews) for problem in summary.other.problems] == [("zip", 2)]
    rows = map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines())
    assert [row["theme"] for row in rows] == ["Tea", OTHER, OTHER, WHOLE]
    with pytest.raises(SentihopError, match=r"list\.txt"):
        analyze_file(finder(), Job(source, html=listed, categories=listed), Tally())
    assert listed.read_text() == "Parking\nTea"


@pytest.mark.parametrize("reviews", [REVIEWS, ["Nothing to say"]])
def test_python_lists_every_category(reviews):
    found = findings_of(finder(), reviews, categories={"Tea": [], "Fasteners": ["zip", "zipper"]})
    assert set(found.themes["theme"]) - {WHOLE} == {"Tea", "Fasteners"}


def test_clashes_are_refused_before_the_model_runs(tmp_path):
    idle = finder()
    idle.find = pytest.fail
    with pytest.raises(SentihopError, match="not both"):
        findings_of(idle, REVIEWS, categories=["Tea"], themes=tmp_path / "themes.txt")
    config = SimpleNamespace(dataset="cafe", variant="compact", labels=idle.labels)
    scorer = SimpleNamespace(
        config=config, languages=idle.languages, open_tagger=lambda: pytest.fail
    )
    with pytest.raises(SentihopError, match="cafe/compact groups aspects by their spelling"):
        findings_of(AspectFinder(scorer), REVIEWS, categories=["Tea"])
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_rival_subject_does_not_take_what_plainly_names_a_category():
    def by_words(phrases):
        return unit(np.array([embed(phrase.split() or [""]).sum(axis=0) for phrase in phrases]))

    pairs = [("tea choice", "little choice"), ("jam choice", "little choice")]
    assert placed(pairs, ["Tea"], Space(by_words)) == ["Tea", OTHER]
