import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentihop.text.cleaning import ESCAPES, TIDYING, clean, tidy
from sentihop.text.tokenizer import Tokenizer

TOKENIZER = Tokenizer("en")
WRAPPED = "This line is as long as those that mail programs wrap\nand so runs on."
NAMES = "My iPhone had WIFI on easyJet and TUI and LinkedIn is on the PlayStation #greatTrip"


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Great lid!!!Bad fan?No", ["Great lid!!!", "Bad fan?", "No"]),
        ("the lid is great.the fan is bad", ["the lid is great.", "the fan is bad"]),
        ("Good lid<BR/><br />bad fan", ["Good lid", "bad fan"]),
        ("great lid\nawful fan\nfine keys", ["great lid", "awful fan", "fine keys"]),
        (WRAPPED, [WRAPPED]),
        ("Noisy roomsFriendly staff", ["Noisy rooms", "Friendly staff"]),
        ("NothingThe garden was nice", ["Nothing", "The garden was nice"]),
        ("Dirty carpetStayed in March", ["Dirty carpet", "Stayed in March"]),
        ("Old TVGreat view", ["Old TV", "Great view"]),
        (NAMES, [NAMES]),
        ("Art\r\n☐ Beautiful\r\n☑ Ugly\r\n\r\nSound\r\n☐ Good", ["Art", "Ugly", "Sound"]),
        ("Art: ☐ Beautiful ☑️ Ugly ☐ Good", ["Art:", "Ugly"]),
        ("Food\n[ ] Excellent\n[x] Poor", ["Food", "Poor"]),
        ("Food\nExcellent ☐\nAwful ☑", ["Food", "Awful"]),
        ("Food\n⬜ Amazing\n⬛ Awful", ["Food", "Awful"]),
        ("□ Good lid\n□ Bad fan", ["□ Good lid", "□ Bad fan"]),
        ("See shop.com or https://example.test/a?b", ["See shop.com or https://example.test/a?b"]),
    ],
)
def test_the_sentences_of_a_tidied_review(text, sentences):
    assert [sentence.text for sentence in TOKENIZER.sentences(tidy(text).text)] == sentences


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["tea", "é", "!", ".", " ", "\n", "<br>", "☐", "☑", "&amp;"])).map(
        "".join
    )
)
def test_each_character_leads_back_to_what_was_written(text):
    tidied = tidy(text)
    for at, character in enumerate(tidied.text):
        start, end = tidied.as_written(at, at + 1)
        assert character.isspace() or text[start:end] == character


def test_offsets_lead_back_through_every_rule():
    text = "Tea &amp; cake<br>☐ cold ☑ caf&eacute; hot"
    cleaned = clean(text, [*TIDYING, ESCAPES])
    assert cleaned.text == "Tea & cake\n\n \n café hot"
    read, written = (cleaned.text.index("café"), len(cleaned.text)), (text.index("caf"), len(text))
    assert cleaned.as_written(*read) == written
    assert cleaned.as_read(*written) == read
