"""Which reviews a model leaves out, and what its note advises."""

from types import SimpleNamespace

import pytest

from sentihop.predict.languages import Languages
from sentihop.reviews.findings.reading.repeats import Repeats
from tests.reviews.findings.made_up import summary_of

GERMAN = "Das Essen war kalt und der Kellner hat uns eine Stunde lang nicht beachtet."
TAMIL = "உணவு மிகவும் குளிர்ச்சியாக இருந்தது மற்றும் சேவை மிகவும் மோசமாக இருந்தது"
TAGALOG = "Malamig ang pagkain at hindi kami pinansin ng mga tauhan sa loob ng isang oras."
READ = [
    GERMAN,
    "电池很差",
    "電池の持ちが悪いです",
    "Pésimo",
    "très déçu",
    "बैटरी खराब है",
    "ok",
    "👍",
]


def test_multilingual_reads_its_languages_and_knows_the_others():
    many = Languages("xx", are_many=True)
    assert [text for text in READ if many.other(text)] == []
    assert [many.other(text) for text in (TAMIL, TAGALOG)] == ["ta", "tl"]


@pytest.mark.parametrize(("text", "is_named"), [(GERMAN, True), (TAMIL, False)])
def test_the_note_names_multilingual_only_if_that_would_help(text, is_named):
    note, *_ = summary_of(["The tea was cold.", text]).notes
    (warning,) = Languages("en", is_general=True).warnings(text)
    assert "another language" in note
    assert ("--model multilingual" in note) == ("--model multilingual" in warning) == is_named


def test_a_long_review_without_spaces_is_known_as_a_repeat():
    text = "这个手机的电池很差，一天要充三次电，屏幕也看不清楚，客服也一直不回复我的消息。"  # noqa: RUF001
    repeats, row = Repeats(["text"], ["text"]), SimpleNamespace(text=text, cells={})
    assert [repeats.is_repeat(row), repeats.is_repeat(row)] == [False, True]
