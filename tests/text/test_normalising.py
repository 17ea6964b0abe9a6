"""However an apostrophe or a contraction is written, the models read the same words."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sentihop
from sentihop.core.records import Example
from sentihop.models.bundle.reading import load_bundle
from sentihop.text.cleaning import normalise
from sentihop.text.tokenizer import Tokenizer
from tests.predict.bundles import FORMAT_1

TOKENIZER = Tokenizer("en")
APOSTROPHES = [*"\u2019\u2018\xb4`\u02bc\u2032\uff07\x92", "\\'", "â€™"]
APOSTROPHES += ["&#39;", "&#039;", "&#x27;", "&apos;", "&rsquo;", "&#146;", "&amp;#39;"]
WRITTEN = ["WASN'T", "Wasn'T", "WASN’T", *(f"wasn{mark}t" for mark in APOSTROPHES)]


def words(text, start=None, end=None):
    found = TOKENIZER([Example(text, start, end)])
    return found.words_of(0), found.aspect_start[0], found.aspect_end[0]


@pytest.mark.parametrize("written", WRITTEN)
def test_every_spelling_has_the_words_of_wasn_t(written):
    text = f"It {written} good soup."
    start = text.index("soup")
    assert words(text, start, start + 4) == (["it", "was", "n't", "good", "soup", "."], 4, 5)
    (sentence,) = TOKENIZER.sentences(text)
    assert sentence.words == words(text)[0]
    assert (sentence.text, sentence.starts[4], sentence.ends[4]) == (text, start, start + 4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'M sure WE'VE DONT CANNOT (WON'T)", "i 'm sure we 've do nt can not ( wo n't )"),
        ("fine,wasn't...good", "fine , was n't ... good"),
        ("mac&nbsp;&amp; caf&eacute; &quot;ok&quot;", 'mac & café " ok "'),
    ],
)
def test_worked_examples(text, expected):
    assert words(text)[0] == expected.split()


@pytest.mark.parametrize(
    "text",
    ["Wasn't I'm JOE'S ID WANT", "R&D; a&b &notes; &#1; &amp", "`code` 5\u2032 “so” C:\\new"],
)
def test_what_was_written_rightly_stays(text):
    assert normalise(text) == text


def test_an_entity_for_a_space_is_still_a_word_where_it_is_all_that_is_judged():
    assert words("&nbsp;")[0]
    _, start, end = words("a &nbsp; b", 2, 8)
    assert start < end


def test_a_long_text_is_narrowed_as_its_plain_twin_is():
    plain = "Fish & chips aren't bad. " * 30 + "The tea wasn't hot. We left."
    scraped = plain.replace("&", "&amp;").replace("'", "&#39;")
    narrow, same = (words(t, t.index("tea"), t.index("tea") + 3) for t in (plain, scraped))
    assert narrow == same == (["the", "tea", "was", "n't", "hot", "."], 1, 2)


PIECES = [
    "tea",
    "DON",
    "T",
    "'",
    "’",
    "&#39;",
    "\\'",
    "&amp;",
    "&nbsp;",
    "&#10;",
    "e&#769;",
    ".",
    " ",
]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_each_word_leads_back_to_what_was_written(text):
    for s in TOKENIZER.sentences(text):
        assert text[s.offset :].startswith(s.text)
        written = [s.text[start:end] for start, end in zip(s.starts, s.ends, strict=True)]
        assert [normalise(word).lower() for word in written] == s.words


def test_the_probabilities_are_the_same_and_the_offsets_are_the_user_s():
    model = sentihop.load(FORMAT_1)
    expected = model.predict("It wasn't good soup.", "soup").probabilities
    for found in model.predict_many((f"It {w} good soup.", "soup") for w in WRITTEN):
        assert found.probabilities == pytest.approx(expected, abs=1e-6)
        assert found.text[found.start : found.end] == "soup"


def test_an_older_bundle_keeps_what_it_learned_of_curly_apostrophes(tmp_path):
    bundle = load_bundle(FORMAT_1)
    replace(bundle, model=replace(bundle.model, names=["n’t", "’s", "'s"])).save(tmp_path / "old")
    assert load_bundle(tmp_path / "old").model.names == ["n't", "’s", "'s"]
