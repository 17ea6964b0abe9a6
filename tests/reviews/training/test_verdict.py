"""The verdict on an adapted model, from answers that are made up."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from sentihop.core.records import Opinion
from sentihop.reviews.model.scores import agreed_spans, opinion_scores
from sentihop.reviews.training.adapting.user_reviews import UserReviews
from sentihop.reviews.training.adapting.verdict import AdaptReport, Answers, changes, outcome


def reviews(complaints, praises):
    labels = ["negative"] * complaints + ["positive"] * praises
    texts = [f"lid fits {number}" for number in range(len(labels))]
    return {t: [Opinion(t, 0, 3, label, 4, 8)] for t, label in zip(texts, labels, strict=True)}


def saying(marked, wrong=(), unnamed=()):
    """Every opinion is found. Reviews with a number in `wrong` get the other label."""
    found, judged = {}, {}
    for number, (text, opinions) in enumerate(marked.items()):
        other = {"negative": "positive", "positive": "negative"}[opinions[0].label]
        label = other if number in wrong else opinions[0].label
        found[text] = [opinions[0]._replace(label=label)]
        found[text] += [Opinion(text, None, None, "negative", 9, 10)] * (number in unnamed)
        judged |= dict.fromkeys(agreed_spans(opinions), label)
    return Answers(found, judged)


def report(marked, before, after, are_corrections=False, copied=False):
    """Unless the labels are `copied` from it, a model finds other opinion words than they mark."""
    splits = {"train": reviews(3, 4), "validation": {}, "test": marked}
    labelled = UserReviews(splits, Counter(), {}, are_corrections)
    sides = saying(marked, before), saying(marked, after)
    for side in () if copied else sides:
        side.found.update({t: [o._replace(opinion_end=7)] for t, (o,) in side.found.items()})
    return AdaptReport("pets", "general", Path("models/pets/general"), labelled, False, *sides)


def test_a_model_that_loses_complaints_is_called_worse_with_the_counts():
    worse = report(reviews(79, 120), range(13), range(63))
    heading, complaints, advice = worse.verdict()
    assert heading.startswith("The adapted model is worse at")
    assert "finding complaints" in heading
    assert complaints == "It finds a complaint in 16 of the 79 reviews with one, against 66 before."
    assert advice.startswith("Keep using `--model general`")
    assert "| Reviews with a complaint: found | 66 of 79 | 16 of 79 | −63.3 |" in worse.page()
    assert worse.page().splitlines()[2].startswith(f"**{heading}**")
    assert worse.metrics()["pets"]["after"]["complaints_found"] == 20.25


@pytest.mark.parametrize(
    ("sizes", "before", "after", "verdict"),
    [
        ((79, 120), range(63), range(13), "better"),
        ((79, 300), range(79, 279), range(40), "mixed"),
        ((79, 120), range(13), range(13), "no better"),
        ((200, 400), range(10), range(5, 15), "no better"),
        ((15, 25), range(5), range(2), "too few to tell"),
        ((9, 300), range(9, 209), range(7), "too few to tell"),
        ((3, 4), range(7), (), "too few to tell"),
        ((0, 5), (), (), "too few to tell"),
    ],
)
def test_only_a_clear_gain_without_a_loss_is_recommended(sizes, before, after, verdict):
    made = report(reviews(*sizes), before, after)
    assert made.metrics()["pets"]["verdict"] == verdict
    assert ("models/pets/general" in made.verdict()[-1]) == (verdict == "better")
    assert "nan" not in made.page()


@pytest.mark.slow
def test_two_equally_good_models_are_seldom_told_apart():
    marked, random = reviews(20, 40), Random(0)

    def model():
        return saying(marked, {number for number in range(60) if random.random() < 0.25})

    outcomes = Counter(outcome(changes(marked, model(), model())) for _ in range(20))
    assert outcomes["too few to tell"] + outcomes["no better"] >= 19


def test_the_measures_are_those_that_score_the_model_everywhere_else():
    marked = reviews(20, 30)
    marked["lid fits 30"].append(Opinion("lid fits 30", None, None, "negative", 9, 10))
    answers = saying(marked, range(15, 24), range(28, 35))
    answers.found["lid fits 0"] = []
    found = changes(marked, answers, answers)
    for name, score in opinion_scores(marked, answers.found)._asdict().items():
        assert found[name].after.percent == pytest.approx(score)


def test_opinions_without_an_aspect_are_not_wrong_where_the_file_marks_none():
    marked = reviews(20, 30)
    found = changes(marked, saying(marked), saying(marked, unnamed=range(50)))
    assert found["complaints_right"].after == (20, 20)


@pytest.mark.parametrize(
    ("origin", "began"), [("are_corrections", "began"), ("copied", "seem to have begun")]
)
def test_labels_that_began_as_the_old_model_s_answers_do_not_recommend_it(origin, began):
    unfair = report(reviews(79, 120), range(13), range(63), **{origin: True})
    heading, measured, _, advice = unfair.verdict()
    assert heading.startswith(f"These labels cannot show which model is better: they {began} as")
    assert measured.startswith("On them, the adapted model is worse at")
    assert "--test" in advice and "Keep using" not in unfair.page()
    assert unfair.metrics()["pets"]["favours_start"]


def test_a_gain_on_corrections_stands_and_names_their_origin():
    _, bias, _, advice = report(reviews(79, 120), range(63), range(13), True).verdict()
    assert "began as the old model’s answers" in bias
    assert advice == "Use `--model models/pets/general`."
