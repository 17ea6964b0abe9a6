"""The warning about a file's rows in a language that the model cannot read."""

from sentihop.predict import languages
from sentihop.predict.languages import LanguageCheck, Languages

ENGLISH, GERMAN = "The soup was cold and salty.", "Die Suppe war leider nicht gut."
TAGALOG = "Malamig ang pagkain at hindi kami pinansin ng mga tauhan sa loob ng isang oras."


def warnings(texts, own="en", **facts):
    check = LanguageCheck(Languages(own, **facts))
    for line, text in enumerate(texts, 1):
        check.add(text, line)
    return check.warnings()


def test_the_share_is_of_the_rows_with_a_text_and_a_stray_row_is_no_alarm():
    (warning,) = warnings([ENGLISH, "", GERMAN])
    assert warning.startswith("50% of the rows (1 of 2)")
    assert "(line 3)" in warning
    assert warnings([GERMAN] + [ENGLISH] * 100) == warnings([]) == []


def test_a_long_file_is_sampled_to_its_end(monkeypatch):
    monkeypatch.setattr(languages, "ALL_ROWS", 230)
    (warning,) = warnings([ENGLISH] * 1380 + [ENGLISH, GERMAN] * 460)
    assert warning.startswith("20% of the rows (from a sample)")


def test_a_model_of_many_languages_warns_only_of_one_that_it_lacks():
    (warning,) = warnings([ENGLISH, GERMAN, TAGALOG], "xx", are_many=True)
    assert "(1 of 3) seem to be in another language (tl)" in warning


def test_the_warning_of_general_names_multilingual():
    (warning,) = warnings([GERMAN], is_general=True)
    assert "--model multilingual" in warning
