"""Reviews that are left out of the counts: repeats, and those in another language."""

import pandas as pd
import pytest

from sentihop.predict.rows import Tally
from sentihop.reviews.findings.reading.intake import OTHER_LANGUAGE, REPEATED
from sentihop.reviews.findings.summary import Outcome
from sentihop.reviews.outputs.files import Job, analyze_file
from sentihop.reviews.outputs.frames import findings_of
from tests.reviews.findings.made_up import finder, summary_of

SHORT, SENTENCE = "Great food!", "The login was broken."
LONGER = "The login was broken and nobody ever answered."
LONG = " ".join([LONGER] * 3)
GERMAN = "Der Kaffee war bitter und viel zu teuer."


def test_one_review_twelve_times_is_one_complaint_and_no_change():
    others = [
        {"text": "The map was good.", "reviewId": n, "at": f"2025-0{1 + n % 3}-14"}
        for n in range(60)
    ]
    copies = [{"text": SENTENCE, "reviewId": 99, "at": "2025-03-20"}] * 12
    summary = summary_of(others + copies, by=["at"])
    assert (summary.themes[0].counts[0], summary.reviews, summary.changes) == (1, 61, [])
    assert summary.outcomes[Outcome.REPEATED] == 11


@pytest.mark.parametrize(
    ("text", "first", "second", "reviews"),
    [
        (SHORT, {}, {}, 2),
        (SHORT, {"date": "2025-03-20"}, {}, 2),
        (SHORT, {"review_id": 1}, {"review_id": 2}, 2),
        (SHORT, {"id": "the product's", "user": "Ann"}, {"user": "Bob"}, 2),
        (SHORT, {"review_id": 1, "likes": 0}, {"likes": 3}, 1),
        (SHORT, {"at": "2025-03-20 14:02:11"}, {}, 1),
        (SHORT, {"at": "2025-03-20 00:00:00"}, {}, 2),
        (SHORT, {"author": "Ann", "date": "March 3, 2025"}, {}, 1),
        (SHORT, {"author": "A Google user", "date": "March 3, 2025"}, {}, 2),
        (SHORT, {"scraped_at": "2025-03-20 14:02:11"}, {}, 2),
        (SHORT, {"post_id": 1, "user": "Ann"}, {"user": "Bob"}, 2),
        (SHORT, {"reviews_link": "https://example.com/shop"}, {}, 2),
        (SENTENCE, {"id": "the product's", "user": "Ann"}, {"user": "Bob"}, 2),
        (LONGER, {"No.": 1, "scraped_at": "2025-03-20"}, {"No.": 2, "scraped_at": "2025-04-20"}, 1),
        (SENTENCE, {"month": "2025-03"}, {}, 2),
        (SENTENCE, {"date": "2025-03-20", "Unnamed: 0": 0}, {"Unnamed: 0": 1}, 1),
        (SENTENCE, {"date": "2025-03-20"}, {"date": "2025-03-21"}, 2),
        (LONGER, {}, {}, 1),
        (LONGER, {"id": 1}, {"id": 2}, 2),
        (LONG, {"id": 1}, {"id": 2}, 1),
    ],
)
def test_a_repeat_is_told_from_two_people_who_wrote_the_same(text, first, second, reviews):
    rows = [{"text": text, **first}, {"text": text.upper(), **first, **second}]
    assert summary_of(rows).reviews == reviews


def test_an_id_that_different_texts_share_is_the_products():
    texts = (SENTENCE, SHORT, SHORT)
    assert summary_of([{"id": "B01", "text": text} for text in texts]).reviews == 3


@pytest.mark.slow
def test_another_language_is_in_no_share_and_a_note_counts_it():
    frame = pd.DataFrame({"review": [SENTENCE, "Bland food", GERMAN], "town": ["A", "A", "B"]})
    found = findings_of(finder(), frame, by="town")
    assert found.themes["complaint_share"].tolist() == [0.5]
    assert set(found.groups["group"]) == {"A"}
    assert "includes the 1 review in another language (de)" in found.notes[-1]


@pytest.mark.slow
def test_a_short_review_needs_less_evidence_of_a_language_that_the_file_has_shown():
    spanish = "La comida estaba fría y el servicio fue muy lento."
    assert summary_of(["Comida deliciosa"]).reviews == 1
    assert summary_of([spanish, "Comida deliciosa", "Great paella"]).reviews == 1


@pytest.mark.slow
def test_what_is_left_out_keeps_its_row_with_the_reason(tmp_path):
    pd.DataFrame({"review": [LONGER, LONGER, GERMAN]}).to_csv(tmp_path / "in.csv", index=False)
    analyze_file(finder(), Job(tmp_path / "in.csv", output=[tmp_path / "out.csv"]), Tally())
    rows = pd.read_csv(tmp_path / "out.csv")[["review", "reason"]].values.tolist()
    assert rows[1:] == [[LONGER, REPEATED], [GERMAN, OTHER_LANGUAGE]]
