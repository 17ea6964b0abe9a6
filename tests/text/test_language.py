import pytest

from sentihop.text.language import other_language

ENGLISH, GERMAN = "The soup was cold and salty.", "Die Suppe war leider nicht gut."
# The detector alone is sure that each of these is in another language.
MISLEADING = ["Bland food", "Love the hat", "Phone too slow", "No food whatsoever"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (GERMAN, "de"),
        (GERMAN.upper(), "de"),
        ("La soupe &eacute;tait\nfroide.", "fr"),
        ("Еда была ужасной", "ru"),
        ("服务很差", "zh"),
        ("Sehr gut", "de"),
        ("Très bien", "fr"),
        ("Супер", "ru"),
    ],
)
def test_another_language_is_named(text, code):
    assert other_language(text, "en") == code
    assert other_language(text, code) is other_language(text, "xx") is None


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        "meh",
        "Bravo",
        "5/5",
        "👍👍👍👍",
        "GREAT PIZZA!!!",
        "The crème brûlée was\0 ok",
        *MISLEADING,
    ],
)
def test_short_english_reviews_raise_no_alarm(text):
    assert other_language(text, "en") is None
