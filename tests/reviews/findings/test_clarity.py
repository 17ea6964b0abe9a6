import pytest

from sentihop.reviews.findings.clarity import clarities
from tests.reviews.findings.made_up import finder


def clarity(text):
    """Of the first opinion, if the whole text is one sentence."""
    (mentions,) = finder().find([text])
    return next(clarities([mention._replace(first=0, last=len(text)) for mention in mentions]))


@pytest.mark.parametrize(
    ("clearer", "other"),
    [
        ("The tea was cold.", "The tea was cold??"),  # less sure
        ("The tea was cold.", f"The tea was cold. {'And so on. ' * 12}Yes."),
        ("Oh dear. The tea was cold.", "I expected The tea was cold."),
        ("The tea was cold.", "and The tea was cold."),
        ("The tea was cold.", "The tea was cold. And"),
        ("The tea was cold.", "The tea was cold. The jam was old."),
        ("The tea was cold. The jam was old.", "The tea was cold. The jam was good."),
    ],
)
def test_a_clear_quote_is_sure_short_whole_and_about_one_thing(clearer, other):
    assert clarity(clearer) > clarity(other)
