import pytest

from sentihop.scoring.choice import Choice
from sentihop.scoring.scores import RowScores


def row(name, validation, cv=None, stale=False):
    scores = {"validation_accuracy": validation, "cv_accuracy": cv, "accuracy": 100 - validation}
    return RowScores.model_construct(name=name, variant=name, stale=stale, **scores)


FOLDED = [row("lucky", 80, 70), row("steady", 75, 76)]


@pytest.mark.parametrize(
    ("others", "order", "where"),
    [
        ([], ["steady", "lucky"], "in cross-validation"),
        ([row("unfolded", 77)], ["lucky", "unfolded", "steady"], "on validation"),
        ([row("old", 99, stale=True)], ["steady", "lucky"], "in cross-validation"),
        ([row("tie", 99, 76)], ["steady", "tie", "lucky"], "in cross-validation"),
    ],
)
def test_cross_validation_decides_only_if_every_candidate_has_it(others, order, where):
    choice = Choice(FOLDED + others)
    assert ([each.name for each in choice.ranked], choice.where) == (order, where)


def test_a_useful_row_clearly_beats_the_commonest_label_by_the_same_score():
    assert [each.name for each in Choice([*FOLDED, row("majority", 60, 69)]).useful] == ["steady"]
