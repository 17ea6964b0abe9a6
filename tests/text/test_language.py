import pytest

from sentihop.text import language
from sentihop.text.language import LanguageCheck, other_language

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


def warnings(texts):
    check = LanguageCheck("en")
    for line, text in enumerate(texts, 1):
        check.add(text, line)
    return check.warnings()


def test_the_share_is_of_the_rows_with_a_text_and_a_stray_row_is_no_alarm():
    (warning,) = warnings([ENGLISH, "", GERMAN])
    assert warning.startswith("50% of the rows (1 of 2)")
    assert "(line 3)" in warning
    assert warnings([GERMAN] + [ENGLISH] * 100) == warnings([]) == []


def test_a_long_file_is_sampled_to_its_end(monkeypatch):
    monkeypatch.setattr(language, "ALL_ROWS", 230)
    (warning,) = warnings([ENGLISH] * 1380 + [ENGLISH, GERMAN] * 460)
    assert warning.startswith("20% of the rows (from a sample)")
