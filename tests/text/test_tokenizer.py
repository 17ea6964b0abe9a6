"""No aspect is lost or moved, whatever the text and wherever its offsets fall."""

from unicodedata import normalize

import pytest
import spacy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example
from sentihop.text import tokenizer
from sentihop.text.tokenizer import Tokenizer

quick = settings(derandomize=True, database=None, deadline=None, max_examples=120)
# Special cases and affixes, then letters that change in length or shape when lower-cased, then
# characters that are joined, invisible or outside the basic plane, then kinds of white space.
PIECES = ["food", "Wi-Fi", "can't", "cannot", "e.g.", "U.S.", ":)", "$5", "a.com/b", *".,!(/-'\""]
PIECES += ["İ", "ΟΔΟΣ", "ß", "ﬁ", "e\u0301", "寿司", "👩\u200d🍳", "\u200b", "\0"]
PIECES += [" ", " ", " ", "  ", "\t", "\r\n", "\xa0", "\u2028", "\x1f", "\u3000"]
APOSTROPHES = dict.fromkeys(map(ord, "\u2018\u2019\u201b\u02bc\uff07\x91\x92`\xb4"), "'")
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=15).map("".join) | st.text(
    min_size=1
)


@st.composite
def examples(draw):
    text = draw(TEXTS)
    start = draw(st.integers(0, len(text) - 1))
    end = draw(st.integers(start + 1, len(text)))
    assume(text[start:end].strip())
    return Example(text, start, end)


@pytest.fixture(scope="module")
def tokenize():
    return Tokenizer("en")


def parts(sequences, row=0):
    words = sequences.words_of(row)
    start, end = sequences.aspect_start[row], sequences.aspect_end[row]
    return words[:start], words[start:end], words[end:]


def letters(text):
    return "".join(normalize("NFD", text).translate(APOSTROPHES).lower().split()).replace("ς", "σ")


def marked(text):
    """An example whose aspect stands between square brackets."""
    return Example(text.replace("[", "").replace("]", ""), text.index("["), text.index("]") - 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Great food but the [service] was dreadful!", "great food but the|service|was dreadful !"),
        ("[Battery \n life] isn't good", "|battery life|is n't good"),
        ("tea, more tea, [tea]", "tea , more tea ,|tea|"),
        ("two [screen]s!", "two|screen|s !"),
        ("a touch[screen]", "a touch|screen|"),
        ("İİ a b [c]", "i\u0307i\u0307 a b|c|"),  # lower-casing lengthens the text before it
        ("the[ soup ]was", "the|soup|was"),
    ],
)
def test_worked_examples(tokenize, text, expected):
    assert "|".join(map(" ".join, parts(tokenize([marked(text)])))) == expected


@pytest.mark.slow
@quick
@given(examples())
def test_the_words_before_in_and_after_the_aspect_spell_those_parts_of_the_text(tokenize, example):
    text, start, end, *_ = example
    sequences = tokenize.whole([example])
    spelled = [letters("".join(words)) for words in parts(sequences)]
    assert spelled == [letters(text[:start]), letters(text[start:end]), letters(text[end:])]
    assert all(word.split() == [word] == [word.lower()] for word in sequences.words_of(0))


@quick
@given(st.lists(examples(), min_size=2, max_size=4))
def test_other_examples_change_no_examples_words(tokenize, batch):
    together = tokenize(batch)
    assert together.words[0] == ""
    assert len(set(together.words)) == len(together.words)
    for row, example in enumerate(batch):
        assert parts(together, row) == parts(tokenize([example]))


def test_a_sentence_gets_spacys_own_tokens_and_no_aspect(tokenize):
    text = (
        "Mr. Lee's café (est. 1999) isn't cheap: $12.50/bowl -- see www.lee.com :) \t Wi-Fi, e.g."
    )
    expected = [token.lower_ for token in spacy.blank("en")(text) if not token.is_space]
    assert parts(tokenize([Example(text)])) == ([], [], expected)


@quick
@given(st.integers(0, 130), st.integers(1, 120), st.integers(0, 130), st.sets(st.integers(0, 380)))
def test_a_long_text_is_narrowed_to_the_aspects_sentence(tokenize, left, size, right, stops):
    stops = {i for i in stops if i - 1 not in stops and not left <= i < left + size}
    words = ["!" if i in stops else f"w{i}" for i in range(left + size + right)]
    before, aspect, after = words[:left], words[left : left + size], words[left + size :]
    example = marked(f"{' '.join(before)} [{' '.join(aspect)}] {' '.join(after)}")
    if len(words) > 100:
        before, after = before[-50:], after[:50]
        while "!" in before:
            before = before[1:]
        while "!" in after[:-1]:
            after = after[:-1]
    assert parts(tokenize([Example("First."), example]), 1) == (before, aspect, after)


def test_a_long_text_without_an_aspect_is_read_whole(tokenize):
    assert tokenize([Example("Good. " * 500)]).lengths.tolist() == [1000]


def test_an_aspect_inside_a_very_long_run_of_characters_is_kept(tokenize):
    before, aspect, after = parts(tokenize([marked("x" * 197 + "[screen]" + "y" * 250)]))
    assert ("".join(before), aspect, "".join(after)) == ("x" * 197, ["screen"], "y" * 250)


def test_forgetting_the_words_met_so_far_changes_nothing(tokenize, monkeypatch):
    example = marked("The [soup] wasn't hot.")
    first, before = parts(tokenize([example])), tokenize.spacy
    monkeypatch.setattr(tokenizer, "MAX_REMEMBERED_WORDS", 0)
    assert parts(tokenize([example])) == first
    assert tokenize.spacy is not before


def test_an_unknown_language_is_an_error_with_a_remedy():
    with pytest.raises(SentihopError, match=r"language 'english'\. Give a code"):
        Tokenizer("english")
