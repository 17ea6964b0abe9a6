"""Phrases of other languages are grouped by their English."""

import numpy as np
import pytest

from sentihop.reviews.findings.themes.common_themes import glossary, listed_themes
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.translation import in_english, translated
from sentihop.reviews.model.base_model import MULTILINGUAL_BASE
from tests.reviews.findings.grouped import complaints
from tests.reviews.findings.made_up import embed

MEANINGS = {
    "sehr schmutziges": "dirty",
    "l'ascenseur": "lift",
    "非常脏": "dirty",
    "content": "happy",
}
TOPICS = complaints(("zimmer", "schmutzig", 1), ("chambre", "", 1), ("handy-hülle", "", 1))


def in_german(review):
    return "Das Zimmer war leider sehr schmutzig."


def many(meanings=MEANINGS):
    return Space(lambda texts: embed([meanings.get(t, t) for t in texts]), base=MULTILINGUAL_BASE)


def test_the_glossary_replaces_no_listed_english_phrase():
    assert not glossary().keys() & {*listed_themes(), *glossary().values()}


def test_another_form_is_translated_only_if_the_base_agrees():
    assert in_english([*MEANINGS, "room"], many()) == MEANINGS
    assert in_english(MEANINGS, many({})) == {}


@pytest.mark.parametrize(
    ("space", "expected"),
    [(many(), ["room", "room", "handy-hülle"]), (Space(embed), [t.aspect for t in TOPICS])],
)
def test_only_the_multilingual_base_gets_translations(space, expected):
    topics, _, _ = translated(lambda: TOPICS, in_german, Hints(), space)
    assert [topic.aspect for topic in topics()] == expected


def test_a_phrase_that_the_user_lists_stays_and_brings_its_translations():
    given = Hints({"zimmer": "Zimmer", "habitación": "Other rooms"}, ["Teléfono"], ["Kopfhörer"])
    topics, hints, _ = translated(lambda: TOPICS, in_german, given, many())
    assert [topic.aspect for topic in topics()][:2] == ["zimmer", "room"]
    assert hints.listed == given.listed | {"room": "Zimmer"}
    assert (hints.product, hints.groups) == (["Teléfono", "phone"], ["Kopfhörer", "headphones"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [("We bought it in the winter sale.", "sale"), ("La chambre était vraiment sale.", "dirty")],
)
def test_a_word_of_two_languages_goes_by_that_of_its_reviews(text, expected):
    given = complaints(("", "sale", 1))
    topics, _, _ = translated(lambda: given, lambda _: text, Hints(), many())
    assert [topic.words for topic in topics()] == [expected]
    _, hints, _ = translated(lambda: given, lambda _: text, Hints({"sale": "Mine"}), many())
    assert hints.listed.keys() == {"sale", expected}


def test_a_phrase_with_an_example_of_a_category_in_it_stays():
    given = complaints(("tarjeta de crédito", "", 1))
    for examples, replaced in ([], {given[0].aspect: "credit card"}), (["tarjeta"], {}):
        hints = Hints(categories={"Pagos": examples})
        assert translated(lambda: given, in_german, hints, many()).english == replaced


def test_a_category_does_not_take_the_english_that_another_lists():
    given = Hints(categories={"A": ["zimmer", "frühstück"], "B": ["room"]})
    _, hints, _ = translated(lambda: TOPICS, in_german, given, many())
    assert hints.categories == {"A": ["zimmer", "frühstück", "breakfast"], "B": ["room"]}


def test_what_all_vectors_of_that_base_share_is_taken_out():
    def crowded(texts):
        vectors = embed(texts) + embed(["shared"]) * [[9 if t == "rare" else 1] for t in texts]
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    space = Space(crowded, base=MULTILINGUAL_BASE)
    tea, zipper = space.base(["tea", "zipper"])
    assert abs(tea @ zipper) < 0.2 < np.dot(*crowded(["tea", "zipper"]))
    assert space.hardly_known(["tea", "rare"]) == {"rare"}
