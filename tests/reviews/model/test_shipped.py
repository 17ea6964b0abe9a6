"""The model that comes with the package, if its base is in the cache."""

import pytest

pytestmark = pytest.mark.slow


def test_it_finds_praise_and_a_complaint_without_an_aspect(general):
    found = general.analyze("The color is lovely. Stopped working after a week.")
    assert [(one.aspect, one.label) for one in found] == [("color", "positive"), (None, "negative")]


@pytest.mark.parametrize("written", ["wasn't", "WASN'T", "wasn’t", "wasn&#39;t"])
def test_a_negation_counts_however_it_is_typed(general, written):
    assert general.predict(f"The soup {written} good.", "soup").label == "negative"


def test_synonyms_are_one_theme(general):
    reviews = ["The staff was rude.", "Our waiter was rude.", "The pizza was delicious."]
    themes = general.findings(reviews).themes
    assert themes.set_index("rank").loc[1, "complaints"] == 2
