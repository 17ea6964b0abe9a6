from itertools import pairwise, product
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentihop.core.records import Example
from sentihop.core.spans import BEGIN, INSIDE, OUTSIDE, spans_of, tags_of
from sentihop.models.base.tagging import best_tags
from sentihop.text.sentences import WHOLE_TEXT
from sentihop.text.tokenizer import Tokenizer

TOKENIZER = Tokenizer("en")


@pytest.mark.parametrize(
    "sentences",
    [
        ["Good soup.", " ", "slow waiter!!", " ", "Why?"],
        ["It has 3.5 stars, e.g. from Mr. Lee."],
        ['She said "too salty."', " ", '"Fine," he said.'],
        ["The fan... is loud."],
        ["Has ports (USB, etc.), but no slot."],
        ["Pros: light", "\n", "Cons: loud", "\r\n", "- short cable", "\r\n\r\n", "would buy"],
        ["A line that grew so long, and then longer, that it was\nwrapped by a mail program."],
        ["short lid", "\n", "long cord"],
        ["Nice lid.", "", "The hinge creaks."],
    ],
)
def test_where_sentences_end(sentences):
    assert [s.text for s in TOKENIZER.sentences("".join(sentences))] == sentences[::2]


def test_a_text_without_stops_is_cut_at_the_limit():
    assert [len(s.words) for s in TOKENIZER.sentences("word " * 230)] == [
        WHOLE_TEXT,
        WHOLE_TEXT,
        30,
    ]


def test_white_space_has_no_sentences():
    assert TOKENIZER.sentences(" \n\u00a0") == []


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("aZ.!'( \n\u00a0é\u0301İßΣ😀\u1112\u1161\u11ab", max_size=30))
def test_each_word_is_where_its_offsets_say(text):
    sentences = TOKENIZER.sentences(text)
    written = [
        (text[s.offset + start : s.offset + end], s.text[start:end], word)
        for s in sentences
        for start, end, word in zip(s.starts, s.ends, s.words, strict=True)
    ]
    assert all(a == b and normalize("NFC", a).lower() == word for a, b, word in written)
    assert "".join(a for a, _, _ in written) == "".join(text.split())


def test_tags_and_spans_are_each_other_s_reverse():
    text = "Hm. The wine list bread is fine"
    _, sentence = TOKENIZER.sentences(text)
    tags = tags_of(sentence, [(18, 23), (8, 17)])
    assert tags == [OUTSIDE, BEGIN, INSIDE, BEGIN, OUTSIDE, OUTSIDE]
    assert spans_of(sentence, np.array(tags)) == [(8, 17), (18, 23)]
    assert spans_of(sentence, np.array([INSIDE, OUTSIDE, INSIDE, INSIDE, 0, 0])) == [
        (4, 7),
        (13, 23),
    ]


def test_an_aspect_inside_a_word_tags_the_word():
    (sentence,) = TOKENIZER.sentences("my touchpads")
    assert tags_of(sentence, [(8, 11)]) == [OUTSIDE, BEGIN]


def test_the_best_tags_are_those_that_trying_all_finds():
    random, lengths = np.random.default_rng(0), [3, 1, 5, 2, 5, 4] * 3
    scores, steps = random.normal(size=(sum(lengths), 3)), random.normal(size=(3, 3))
    rows = np.split(scores, np.cumsum(lengths)[:-1])
    for own, found in zip(rows, best_tags(scores, lengths, steps), strict=True):
        totals = {
            tags: own[range(len(own)), tags].sum()
            + sum(steps[p] for p in pairwise([OUTSIDE, *tags]))
            for tags in product(range(3), repeat=len(own))
        }
        assert tuple(found) == max(totals, key=totals.get)


def test_a_long_text_is_narrowed_to_the_sentence_that_analyze_would_cut():
    text = (
        "We sat down. " * 30 + 'He said "go." Well... the tea was good\n\nthe end' + " of it" * 30
    )
    start = text.index("tea")
    (sentence,) = (each for each in TOKENIZER.sentences(text) if "tea" in each.words)
    assert TOKENIZER([Example(text, start, start + 3)]).words_of(0) == sentence.words
    assert sentence.text == "Well... the tea was good"
