import pytest

from sentihop.predict.answers import FoundOpinion
from sentihop.reviews.model.opinion_scorer import without_stray_emoji
from sentihop.reviews.model.plain_writing import plainly


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("The servers are ♥♥♥♥", "The servers are awful"),
        ("A ♥♥♥♥ing mess", "A mess"),
        ("The map is ♥♥♥♥♥♥ up", "The map is awful"),
        ("The art is ♥♥♥♥♥♥♥ great", "The art is great"),
        ("The servers are #$@!", "The servers are awful"),
        ("Price $$$$, rated ****!", "Price $$$$, rated ****!"),
        ("The pizza ♥", "The pizza great"),
        ("I ❤ this app", "I great this app"),
        ("Coffee 👍 seats 👎", "Coffee great. seats awful"),
        ("Coffee: 👍\nSeats: 👎", "Coffee: great. Seats: awful"),
        ("👍 coffee 👎 seats", "great coffee . awful seats"),
    ],
)
def test_a_mask_is_no_praise_and_an_emoji_stays_in_its_clause(typed, read):
    assert " ".join(plainly(typed).text.split()) == read


def test_an_emoji_judges_no_aspect_that_words_or_a_nearer_emoji_judge():
    text = "Great coffee, cake 👍 seats 👎"

    def opinion(aspect, words):
        start, first = text.index(aspect), text.index(words)
        found = FoundOpinion(text, aspect, start, start + len(aspect), None, None, opinion=words)
        found.opinion_start, found.opinion_end = first, first + len(words)
        return found

    right = [opinion("coffee", "Great"), opinion("cake", "👍"), opinion("seats", "👎")]
    assert without_stray_emoji([*right, opinion("coffee", "👍"), opinion("cake", "👎")]) == right
