import pytest

from sentihop.core.records import Opinion
from sentihop.reviews.model.scores import opinion_scores, reviews_of
from sentihop.reviews.training.corpora import as_typed


def test_scores_are_those_counted_by_hand():
    marked = {
        "a": [Opinion("a", 0, 1, "positive", 2, 3), Opinion("a", None, None, "negative", 4, 5)],
        "b": [Opinion("b", 0, 1, "negative", 2, 3)],
        "c": [],
    }
    found = {
        "a": [Opinion("a", 0, 1, "positive", 2, 4), Opinion("a", None, None, "negative", 4, 5)],
        "b": [Opinion("b", 0, 1, "positive", 2, 3)],
        "c": [Opinion("c", 0, 1, "positive", 2, 3)],
    }
    assert opinion_scores(marked, found) == pytest.approx((80, 40, 200 / 7, 50, 100))


def test_a_file_without_opinion_words_has_no_triplet_score():
    marked = reviews_of([Opinion("a", 0, 1, "positive")._asdict(), Opinion("b")._asdict()])
    assert marked["b"] == []
    assert opinion_scores(marked, marked)[:3] == (100, 100, None)


def test_a_text_that_was_cut_into_words_gets_its_punctuation_back():
    cut = "Well , it ( the set -up ) does n't work , it 's slow ."
    spans = cut.index("set"), cut.index(" )"), "negative", cut.index("does"), cut.index(" , it '")
    typed = as_typed(Opinion(cut, *spans))
    assert typed.text == "Well, it (the set-up) doesn't work, it's slow."
    assert (typed.aspect, typed.words) == ("set-up", "doesn't work")
