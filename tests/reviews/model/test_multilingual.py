"""The shipped model of many languages, if its base is in the cache."""

import pytest

from sentihop.reviews.findings.summary import Outcome
from sentihop.reviews.model.bundles import SHIPPED
from tests.reviews.findings.grouped import complaints, placed

pytestmark = pytest.mark.slow

BATTERIES = {
    "The battery is terrible.": "battery",
    "Der Akku ist leider sehr schlecht.": "Akku",
    "La batería es muy mala.": "batería",
    "La batterie est vraiment mauvaise.": "batterie",
    "屏幕很好看，但是电池很差。": "电池",  # noqa: RUF001
    "バッテリーが最悪です。": "バッテリー",
    "बैटरी बहुत खराब है।": "बैटरी",
}
TAMIL = "உணவு மிகவும் குளிர்ச்சியாக இருந்தது மற்றும் சேவை மிகவும் மோசமாக இருந்தது"


@pytest.mark.parametrize("text", BATTERIES)
def test_it_finds_the_aspect_with_or_without_spaces(multilingual, text):
    blamed = {found.aspect for found in multilingual.analyze(text) if found.label == "negative"}
    assert blamed - {None} == {BATTERIES[text]}


def test_mixed_languages_give_one_theme_and_an_unknown_one_is_counted(multilingual):
    found = multilingual.findings([*BATTERIES, TAMIL], cache=False)
    assert found.themes.loc[0, ["theme", "complaints"]].tolist() == ["battery", len(BATTERIES)]
    assert f"1 {Outcome.OTHER_LANGUAGE}" in found.summary
    assert any("(ta)" in note for note in found.notes)


def test_all_shipped_weights_are_under_20_mb():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*") if file.is_file()) < 20_000_000


def test_a_large_export_without_english_keeps_the_common_themes_and_their_names(multilingual):
    aspects = {"Akku": 40, "batería": 30, "Lieferung": 25, "livraison": 20, "Zustand": 4}
    topics = complaints(*((aspect.lower(), "schlecht", uses) for aspect, uses in aspects.items()))
    themes = dict(
        zip(
            (t.aspect for t in topics),
            placed(topics, space=multilingual.finder.space()),
            strict=True,
        )
    )
    assert themes.pop("zustand") != "staff"  # as a person's name would be
    assert list(themes.values()) == ["battery", "battery", "delivery", "delivery"]


def test_a_few_reviews_of_a_thing_that_no_common_theme_has_are_one_theme(multilingual):
    reviews = [
        "The room was dirty.",
        "Das Zimmer war sehr schmutzig.",
        "La chambre était bruyante.",
        "房间很脏。",
    ]
    themes = multilingual.findings(reviews, cache=False).themes
    assert themes[["theme", "complaints"]].to_numpy().tolist() == [["room", len(reviews)]]
