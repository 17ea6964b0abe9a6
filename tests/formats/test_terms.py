import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentihop.formats.terms import MOVED, NOT_FOUND, OTHER_CASE, REPEATED, occurrences, place


@pytest.mark.parametrize(
    ("text", "term", "offsets", "expected"),
    [
        ("The price of Rice", "rice", None, ((13, 17), None)),
        ("The price", "rice", None, (None, NOT_FOUND)),
        ("tea or tea", "tea", None, (None, REPEATED)),
        ("tea or tea", "tea", (7, 10), ((7, 10), None)),
        ("tea or tea", "tea", (6, 9), (None, REPEATED)),
        ("two keys", "key", (4, 7), ((4, 7), None)),
        ("good tea", "tea", (40, 43), ((5, 8), MOVED)),
        ("Tea or tea", "tea", (0, 3), (None, OTHER_CASE)),
        ("I like C++.", "c++", None, ((7, 10), None)),
        ("İyi İskender", "iskender", None, ((4, 12), None)),
        ("chef’s\u00a0menu", "chef's menu", (0, 11), ((0, 11), None)),
        ("a cafe\u0301", "café", None, ((2, 7), None)),
        ("这里服务很好", "服务", None, ((2, 4), None)),
    ],
)
def test_place(text, term, offsets, expected):
    assert place(text, term, offsets) == expected


def test_offsets_can_be_checked_ignoring_case():
    assert place("Tea or tea", "tea", (0, 3), ignore_case=True) == ((0, 3), None)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("aAbé .", max_size=20), st.text("aAbé", min_size=1, max_size=2))
def test_occurrences_are_those_of_a_regular_expression(text, term):
    expected = [match.span() for match in re.finditer(rf"\b{term}\b", text, re.IGNORECASE)]
    assert occurrences(text, term) == expected


@pytest.mark.parametrize("apostrophe", "'’`\u00b4\u02bc")
def test_a_term_is_found_whatever_its_apostrophe(apostrophe):
    assert place(f"The chef{apostrophe}s soup", "chef's soup").span == (4, 15)
