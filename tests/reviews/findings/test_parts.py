"""Several columns of text, the verdicts of their headings, and answers that say nothing."""

import pandas as pd
import pytest

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.predict.answers import FoundOpinion
from sentihop.predict.rows import Tally
from sentihop.reviews.findings.reading.columns import Columns, verdict_of
from sentihop.reviews.findings.reading.fillers import is_filler, without_fillers
from sentihop.reviews.findings.review import Mention
from sentihop.reviews.findings.summary import COMPLAINT, PRAISE
from sentihop.reviews.outputs.files import Job, analyze_file
from sentihop.reviews.outputs.frames import findings_of
from tests.reviews.findings.made_up import finder

HOTEL = pd.DataFrame(
    [
        ("No Positive", "The carpet was filthy."),
        ("The garden was great.", "None that I can think of"),
        ("Location, the pool and Wi-Fi", "Parking"),
        (None, "We waited an hour for our keys"),
        ("Nothing", "All good"),
        ("The bed was good.", "The bed was short."),
    ],
    columns=["Positive_Review", "Negative_Review"],
)


def test_both_columns_are_read_and_the_heading_decides_for_a_bare_name():
    found = findings_of(finder(), HOTEL)
    assert found.opinions[["review", "aspect", "label"]].fillna("").values.tolist() == [
        [0, "carpet", "negative"],
        [1, "garden", "positive"],
        *([2, thing, "positive"] for thing in ("Location", "pool", "Wi-Fi")),
        [2, "Parking", "negative"],
        [3, "", "negative"],
        [5, "bed", "positive"],
        [5, "bed", "negative"],
    ]
    assert found.groups["reviews"].tolist() == [6]


def test_pros_and_cons_say_what_a_heading_does_not():
    coded = HOTEL.set_axis(["Q4", "Q5"], axis=1)
    found = findings_of(finder(), coded, pros="q4", cons="Q5").opinions
    expected = findings_of(finder(), HOTEL).opinions
    assert found[["review", "aspect", "label"]].equals(expected[["review", "aspect", "label"]])
    with pytest.raises(SentihopError, match="both name 'Q4'"):
        findings_of(finder(), coded, pros="Q4", cons="q4")


def test_a_surveys_second_header_row_says_the_verdict(tmp_path):
    rows = ["StartDate,Q1", "Start Date,What could we improve?", "2025-01-02,The car park"]
    (tmp_path / "in.csv").write_text("\n".join(rows))
    summary = analyze_file(finder(), Job(tmp_path / "in.csv"), Tally())
    assert [(theme.name, theme.counts[0]) for theme in summary.themes] == [("car park", 1)]


def test_a_lone_heading_that_may_be_a_review_is_named():
    notes = findings_of(finder(), pd.DataFrame({"Why do you charge so much?": ["Bad"]})).notes
    assert "read the text from 'Why do you charge so much?'" in notes


def test_python_reads_the_columns_that_it_is_given():
    frame = pd.DataFrame({"a": ["It broke."], "b": ["It sagged."], "c": ["It tore."]})
    assert findings_of(finder(), frame, text=["a", "c"]).opinions.opinion.tolist() == [
        "broke",
        "tore",
    ]


def test_a_row_keeps_its_cells_and_its_offsets_are_into_the_one_that_it_names(tmp_path):
    HOTEL.assign(head="The lift was slow.").to_csv(tmp_path / "in.csv", index=False)
    reading = ReadOptions(text="Positive_Review")
    columns = Columns(texts=["negative review"], title="head")
    request = Job(tmp_path / "in.csv", reading, columns, [tmp_path / "out.csv"])
    analyze_file(finder(), request, Tally())
    rows = pd.read_csv(tmp_path / "out.csv").to_dict("records")
    assert {row["text_column"] for row in rows} == {"head", *HOTEL.columns}
    assert (rows[0]["Positive_Review"], rows[0]["Negative_Review"]) == tuple(HOTEL.iloc[0])
    for row in rows:
        assert row[row["text_column"]][row["opinion_start"] : row["opinion_end"]] == row["opinion"]


@pytest.mark.parametrize(
    ("verdict", "headings"),
    [
        (COMPLAINT, ["cons", "negativeReview", "What didn't you like?", "What could we improve?"]),
        (COMPLAINT, ["What did you like least?", "Dislikes", "Least favourite part"]),
        (PRAISE, ["Pros", "review_positive", "What did you like most?", "liked"]),
        (None, ["What was your stay like?", "Best Buy review", "If you like, leave a comment"]),
        (None, ["What did you think of the Pro plan?", "Comments on the improved menu"]),
        (PRAISE, ["Pro", "The good", "Good points", "like", "What do you most like about us?"]),
        (COMPLAINT, ["Con", "The bad", "What could be improved?"]),
        (None, ["review", "Pros and cons", "Anything else you would like to tell us?"]),
        (None, ["How did you like your stay?", "What did you like or dislike?", "content"]),
    ],
)
def test_the_verdict_of_a_heading(verdict, headings):
    assert {verdict_of(heading) for heading in headings} == {verdict}


def test_fillers_are_told_from_short_complaints():
    fillers = ["None", "N/A", "n.a.", "-", "No", "Nothing at all!", "I do not have any"]
    fillers += ["Can't think of anything", "Nothing comes to mind", "No Negative", "see above"]
    fillers += ["Nothing I didn't like", "No suggestions at this time", "Nothing to improve"]
    fillers += ["[deleted]", "(blank)", "No review text", "This guest didn't leave a comment."]
    meant = ["No wifi", "Nothing works", "It does nothing", "Not for me", "Nothing special"]
    meant += ["I don't like it", "Did not come", "No improvement", "Nothing positive to say", ":("]
    assert list(filter(is_filler, fillers + meant)) == fillers


@pytest.mark.parametrize(
    ("text", "words", "label", "is_kept"),
    [
        ("None", "None", "negative", False),
        ("No Negative", "No Negative", "positive", False),
        ("NothingThe garden was nice", "Nothing", "negative", False),
        ("Nothing, we loved it", "loved", "positive", True),
        ("Pros: fast. Cons: none", "none", "negative", False),
        ("Pros: none", "none", "negative", True),
        ("Would I go back? No.", "No", "negative", True),
        ("No complaints", "No complaints", "positive", True),
    ],
)
def test_what_the_model_finds_in_a_filler_is_no_opinion(text, words, label, is_kept):
    found = FoundOpinion(text, None, None, None, label, {label: 1.0}, opinion=words)
    found.opinion_start, found.opinion_end = text.index(words), text.index(words) + len(words)
    assert bool(without_fillers([Mention(found, 0, len(text))])) == is_kept
