from dataclasses import replace

import pytest

from sentihop.core.errors import SentihopError
from sentihop.reviews.findings.summary import OTHER, WHOLE
from sentihop.reviews.findings.themes.phrases import phrase_of
from sentihop.reviews.findings.themes.theme_file import read_themes, themes_text
from sentihop.reviews.findings.themes.topics import Topic
from tests.reviews.findings.grouped import TOPICS, complaints, placed, themes_of
from tests.reviews.findings.made_up import summary_of


def test_a_file_renames_merges_and_fixes_and_its_themes_take_new_phrases(tmp_path):
    path = tmp_path / "themes.txt"
    path.write_text(
        "# mine\r\nCafé: Oolong; jam\r\n\r\ncafé : zip\r\n(as a whole): zipper", "utf-16"
    )
    fixed = placed([*TOPICS, Topic("zipper", "broke")], read_themes(path))
    assert fixed == ["Café"] * 3 + [WHOLE, "Café", WHOLE, "Café", "durability"]


def test_a_file_as_it_was_written_changes_nothing(tmp_path):
    texts = ["The tea was cold. It broke.", "The chai was good. This lamp was sturdy. It sucks."]
    (path := tmp_path / "themes.txt").write_text(themes_text(summary_of(texts)), "utf-8")
    topics = [Topic("tea", "cold"), Topic("", "broke", False, True), Topic("chai", "good")]
    topics += [Topic("lamp", "sturdy", True), Topic("", "sucks", False, True)]
    assert "tea" in read_themes(path)
    assert placed(topics, read_themes(path)) == placed(topics)


@pytest.mark.parametrize(
    ("text", "message"),
    [("a: tea\ntea, chai", "line 2: 'tea, chai' is not"), ("a: tea\nb: Tea", "on line 1 in 'a'")],
)
def test_a_slip_in_the_file_is_named(tmp_path, text, message):
    (path := tmp_path / "themes.txt").write_text(text, "utf-8")
    with pytest.raises(SentihopError, match=message):
        read_themes(path)


def test_a_themes_file_as_a_spreadsheet_saves_it_and_people_type_it(tmp_path):
    lines = ['"# A note, with a comma"', '"(As a whole): great, love"\t', "#1 fault: broke"]
    (path := tmp_path / "themes.txt").write_text("\r\n".join([*lines, "Wait:late, 10:30 slot"]))
    expected = {"great": WHOLE, "love": WHOLE, "broke": "#1 fault", "late": "Wait"}
    assert read_themes(path) == expected | {phrase_of("10:30 slot"): "Wait"}


def test_the_whole_cannot_be_renamed(tmp_path):
    (path := tmp_path / "themes.txt").write_text("Overall: great, love")
    with pytest.raises(SentihopError, match="cannot be renamed"):
        read_themes(path)


def test_a_phrase_that_is_moved_to_the_whole_takes_no_synonym_along():
    topics = [Topic("tea", "bad"), Topic("chai", "bad")]
    assert placed(topics, {"tea": WHOLE}) == [WHOLE, "chai"]


def test_a_file_makes_a_theme_of_what_was_taken_for_the_product():
    assert placed([Topic("tea", "bad", True)], {"tea": "Drinks"}) == ["Drinks"]


def test_only_a_theme_that_is_new_beyond_chance_is_marked():
    topics = complaints(("chai", "bad", 300), ("lid", "bad", 4), ("parking", "bad", 12))
    themes = themes_of(topics, {"tea": "Tea"})
    assert themes.new == {"parking"}
    assert set(placed(topics, {"tea": "Tea"})) == {"Tea", OTHER, "parking"}
    assert not themes_of(topics).new


def test_a_saved_theme_takes_its_like_and_is_never_folded():
    topics = complaints(("", "snapped", 3), ("", "fell apart", 3), ("lid", "bad", 1))
    saved = {"cracked": "broke / sturdy", "lid": "Lids"}
    found = placed([*topics, *complaints(("tea", "bad", 50))], saved)
    assert found[3:7] == ["broke / sturdy"] * 3 + ["Lids"]


def test_a_theme_that_the_file_splits_stays_split():
    topics = complaints(("staff", "rude", 3), ("waiter", "rude", 3))
    assert placed(topics, {"staff": "Desk", "waiter": "Floor"}) == ["Desk"] * 3 + ["Floor"] * 3


def test_a_saved_theme_takes_its_like_in_a_month_in_which_it_is_rare():
    topics = complaints(("zipper", "bad", 1), ("zip", "bad", 1), ("tea", "bad", 98))
    assert placed(topics, {"zipper": "Zips", "tea": "Tea"})[:2] == ["Zips"] * 2
    topics = complaints(("car park", "bad", 2), ("tea", "bad", 98))
    assert placed(topics, {"parking": "Cars", "tea": "Tea"})[:2] == ["Cars"] * 2


def test_the_file_holds_every_theme():
    summary = summary_of(["The tea was cold."])
    (tea,) = summary.themes
    many = [replace(tea, name=f"t{n}", phrases=[f"p{n}"]) for n in range(150)]
    assert "\nt149: p149\n" in themes_text(replace(summary, themes=many))
