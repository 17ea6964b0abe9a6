import pandas as pd
import pytest

from sentihop.scoring.slices import find_slices
from tests.report.synthetic import example


def slices_of(*rows, language="en"):
    return {name: list(mask) for name, mask in find_slices(pd.DataFrame(rows), language).items()}


@pytest.mark.parametrize(
    ("text", "aspect", "expected"),
    [
        ("the pie is to die for", "pie", {"idiom"}),
        ("top - notch pie", "pie", {"idiom"}),
        ("the warm apple pie is good", "warm apple pie", {"long_aspect"}),
        ("the apple pie is good", "apple pie", set()),
        ("i did n't like the pie", "pie", {"negation"}),
        ("a notable knot of pie , thanks", "pie", set()),
        ("pie as dry as sand", "pie", {"comparison"}),
        ("if only the pie were no worse", "pie", {"condition", "negation", "comparison"}),
    ],
)
def test_rules(text, aspect, expected):
    assert set(slices_of(example(text, aspect, "positive"))) == expected


def test_aspects_disagree_within_one_text_only():
    assert slices_of(
        example("good tea , bad pie", "tea", "positive"),
        example("good tea , good pie", "tea", "positive"),
        example("good tea , good pie", "pie", "positive"),
        example("good tea , bad pie", "pie", "negative"),
    ) == {"disagreeing": [True, False, False, True]}


def test_texts_without_aspects_never_disagree():
    assert slices_of(example("so", None, "positive"), example("so", None, "negative")) == {}


def test_english_word_lists_are_not_applied_to_another_language():
    assert slices_of(example("o bolo no forno", "bolo", "bom"), language="pt") == {}
