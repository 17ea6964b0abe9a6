import pytest

from sentihop.reviews.findings.counts.counting import OVERRULED, PRODUCT
from sentihop.reviews.findings.summary import WHOLE
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.theme_file import read_themes, themes_text
from sentihop.reviews.findings.themes.topics import Topic
from tests.reviews.findings.grouped import placed, themes_of
from tests.reviews.findings.made_up import summary_of


@pytest.mark.parametrize(
    ("pointed_at", "of", "theme"),
    [(1, 1, "tea"), (1, 4, "tea"), (2, 12, "tea"), (2, 100, "tea"), (2, 3, WHOLE), (8, 100, WHOLE)],
)
def test_a_few_uses_of_this_do_not_make_a_theme_the_product(pointed_at, of, theme):
    assert set(placed([Topic("tea", "bad", n < pointed_at) for n in range(of)])) == {theme}


def test_the_product_s_name_is_told_and_is_kept_for_next_month(tmp_path):
    summary = summary_of(
        ["This lamp was great.", "This lamp was good. The product was good. The tea was cold."]
    )
    assert summary.notes == [PRODUCT.format("'lamp'")]
    (path := tmp_path / "themes.txt").write_text(themes_text(summary), "utf-8")
    topics = [Topic(aspect, "bad") for aspect in ("lamp", "lamps", "desk lamp")]
    assert WHOLE not in placed(topics)
    assert placed(topics, read_themes(path)) == [WHOLE] * 3


def pointed(aspect, times, of):
    return [Topic(aspect, "bad", n < times) for n in range(of)]


def test_what_is_not_named_most_needs_this_far_more_often():
    topics = [*pointed("tea", 0, 200), *pointed("jam", 8, 100), *pointed("pot", 25, 100)]
    assert themes_of(topics).names == ["pot"]


def test_a_price_is_never_the_product():
    assert set(placed(pointed("price", 9, 10))) == {"price"}


def test_an_app_is_the_product_only_where_nothing_is_named_more():
    assert placed([*pointed("app", 0, 3), *pointed("tea", 0, 2)])[0] == WHOLE
    assert placed([*pointed("app", 0, 3), *pointed("tea", 0, 4)])[0] == "app"


def test_a_given_name_covers_its_longer_forms_but_not_its_parts():
    aspects = ["lamps", "desk lamp", "lamp in red", "lamp shade"]
    found = placed([Topic(aspect, "bad") for aspect in aspects], product=["The Lamp"])
    assert found == [WHOLE, WHOLE, WHOLE, "lamp shade"]


def test_a_part_that_ends_in_a_usual_word_for_the_product_is_a_theme():
    topics = [*pointed("company", 3, 3), Topic("little hotel", "bad"), Topic("taxi company", "bad")]
    assert placed(topics)[2:] == [WHOLE, WHOLE, "taxi company"]


def test_a_given_name_overrules_the_themes_file():
    assert placed([Topic("tea", "bad")], {"tea": "Drinks"}, product=["tea"]) == [WHOLE]


def test_a_value_too_rare_for_a_group_is_no_theme_either():
    reviews = [{"text": f"The tea was cold{'?' * n}", "shop": f"s{n}"} for n in range(1, 38)] * 2
    reviews[0] = {"text": "The Quay was bad.", "shop": "quay"}
    assert summary_of(reviews, by=["shop"]).product == ["quay"]


def test_the_values_of_a_column_are_no_themes():
    reviews = [
        {"text": "The North Road was bad. The tea was cold.", "shop": "north-road"},
        {"text": "The North Road was dirty.", "shop": "West"},
    ]
    names = [theme.name for theme in summary_of(reviews, by=["shop"]).themes]
    assert sorted(names) == ["cleanliness", "tea"]


def test_one_review_makes_no_product_however_much_it_says():
    summary = summary_of(["This elevator was slow. This elevator was noisy.", "The tea was cold."])
    assert (summary.product, len(summary.themes)) == ([], 2)


@pytest.mark.parametrize(
    ("name", "same", "other"),
    [
        ("park", "theme park", "parking"),
        ("book", "books", "booking"),
        ("seat", "seating", "seat belt"),
        ("Call of Duty", "new call of duty", "call"),
    ],
)
def test_a_given_name_takes_no_word_that_only_begins_like_it(name, same, other):
    found = placed([Topic(same, "bad"), Topic(other, "bad")], product=[name])
    assert [theme == WHOLE for theme in found] == [True, False]


def test_the_themes_file_overrules_the_value_of_a_column():
    assert placed([Topic("tea", "bad")], {"tea": "Drinks"}, groups=["Tea"]) == ["Drinks"]


def test_a_themes_file_that_ranks_the_product_is_obeyed_and_a_note_says_so():
    reviews, listed = ["This lamp was bad.", "This lamp was awful."], {"lamp": "lamp"}
    summary = summary_of(reviews, hints=Hints(listed))
    assert (summary.themes[0].name, summary.notes) == ("lamp", [OVERRULED.format("'lamp'")])
    assert summary_of(reviews, hints=Hints(listed, ["lamp"])).notes == [PRODUCT.format("'lamp'")]
