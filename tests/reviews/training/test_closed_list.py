import pytest

from sentihop.reviews.findings.summary import WHOLE
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.topics import Topic
from sentihop.reviews.training.themes.closed_list import closed_list_scores
from sentihop.reviews.training.themes.domains import Labelled
from tests.reviews.findings.made_up import embed


@pytest.mark.slow
def test_a_rejected_opinion_is_wrong_and_examples_come_from_the_training_split():
    chai, zipper = Labelled(Topic("chai", "bad"), "tea"), Labelled(Topic("zipper", "bad"), "bags")
    strap, whole = Labelled(Topic("strap", "bad"), "bags"), Labelled(Topic("", "bad"), WHOLE)
    scores = closed_list_scores(
        [chai, zipper], [chai] * 10 + [zipper] * 6 + [strap] * 4 + [whole], Space(embed)
    )
    assert scores == pytest.approx(
        {"list_accuracy": 50, "with_examples": 80, "wrongly_other": 50, "missing_in_other": 100}
    )
