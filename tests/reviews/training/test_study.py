"""Scoring `general`: by `evaluate`, by its stage, and on the behavioural cases."""

import json
from collections import Counter
from contextlib import chdir

import pytest
from typer.testing import CliRunner

import sentihop
from optional.stages import score_general
from sentihop import SentihopError
from sentihop.cli.main import app
from sentihop.core.files import read_json
from sentihop.core.records import Opinion
from sentihop.formats.terms import occurrences
from sentihop.predict.answers import FoundOpinion
from sentihop.predict.terminal import describe_evaluation
from sentihop.reviews.training.scoring import study
from sentihop.reviews.training.scoring.behaviour import Case, read_cases
from sentihop.reviews.training.scoring.checks import Check
from sentihop.reviews.training.scoring.measures import found_scores, intervals
from sentihop.reviews.training.scoring.results import GeneralResults
from tests.predict.bundles import FORMAT_1
from tests.reviews.training.toy_study import trained_project

pytestmark = pytest.mark.slow

TRIPLETS = """\
good food , slow staff####[([1], [0], 'POS'), ([4], [3], 'NEG')]
it broke####[([-1], [1], 'NEG')]
we came at noon####[]
"""
TABLE = """\
text,aspect,opinion,label
"good food , slow staff",food,good,5
it broke,,broke,1
we came at noon,,,
"good food , slow staff",staff,slow,1
"""
STARS = {1: "negative", 5: "positive"}


def found(text, aspect, words, label, probability=1.0):
    start, end = occurrences(text, aspect)[0] if aspect else (None, None)
    first, last = occurrences(text, words)[0]
    odds = {label: probability}
    return FoundOpinion(
        text, aspect, start, end, label, odds, opinion=words, opinion_start=first, opinion_end=last
    )


FINDS = [
    found("good food , slow staff", "food", "good", "positive", 0.95),
    found("good food , slow staff", "staff", "slow", "positive", 0.65),
    found("it broke", None, "broke", "negative", 0.95),
    found("we came at noon", "noon", "came", "negative"),
]


def finds_of(text):
    return [find for find in FINDS if find.text == text]


@pytest.fixture(scope="module")
def project(tmp_path_factory, tiny_encoder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTIHOP_BASE", str(tiny_encoder))
        yield trained_project(tmp_path_factory.mktemp("study"), tiny_encoder)


@pytest.fixture(scope="module")
def evaluate(project):
    """With a model that finds FINDS."""
    model = sentihop.load(project / "data/optional/general/seed-0")
    model.scorer.find = lambda texts: list(map(finds_of, texts))

    def evaluate(name, content, label_map=None):
        (project / name).write_text(content)
        return model.evaluate(project / name, label_map)

    return evaluate


@pytest.mark.parametrize("given", [("a.txt", TRIPLETS), ("a.csv", TABLE, STARS)])
def test_texts_without_opinions_and_opinions_without_an_aspect_count(evaluate, given):
    evaluation = evaluate(*given)
    expected = {"examples": 2, "reviews": 3, "span_f1": 80, "span_label_f1": 40}
    expected |= {"triplet_f1": 400 / 7, "complaints_found": 50, "complaints_right": 50}
    assert {key: evaluation.as_json()[key] for key in expected} == pytest.approx(expected)
    assert "Triplet F1         57.14%" in describe_evaluation(evaluation)


def test_a_text_with_an_opinion_that_the_map_leaves_out_is_not_scored(evaluate):
    evaluation = evaluate("a.csv", TABLE, {1: "negative", 5: None})
    assert (evaluation.examples, evaluation.reviews, evaluation.complaints_found) == (1, 2, 100)


def test_an_unknown_label_of_an_opinion_without_an_aspect_is_refused(evaluate):
    with pytest.raises(SentihopError, match=r"line 3: .*'1'.*--label-map"):
        evaluate("a.csv", TABLE, {5: "positive"})


def test_a_file_that_names_no_aspect_has_no_accuracy(evaluate):
    evaluation = evaluate("a.txt", TRIPLETS.splitlines()[1])
    assert (evaluation.accuracy, evaluation.triplet_f1) == (None, 100)
    assert "Accuracy" not in describe_evaluation(evaluation)


def test_only_general_on_opinion_words_has_more_scores(evaluate, project):
    usual = {"examples", "accuracy", "macro_f1"}
    assert set(evaluate("b.csv", "text,aspect,label\ngood food,food,positive").as_json()) == usual
    (file := project / "c.txt").write_text(TRIPLETS)
    for model, has_more in ((FORMAT_1, False), (project / "data/optional/general/seed-0", True)):
        arguments = ["evaluate", "--model", str(model), str(file), "--json", "--device", "cpu"]
        assert (set(json.loads(CliRunner().invoke(app, arguments).stdout)) > usual) == has_more


def test_calibration_and_intervals_of_known_finds():
    marked = {
        "good food , slow staff": [
            Opinion("good food , slow staff", 5, 9, "positive", 0, 4),
            Opinion("good food , slow staff", 17, 22, "negative", 12, 16),
        ],
        "it broke": [Opinion("it broke", None, None, "negative", 3, 8)],
        "we came at noon": [],
    }
    finds = {text: finds_of(text) for text in marked}
    scores = found_scores(marked, finds)
    assert scores["calibration_error"] == pytest.approx((5 + 5 + 65) / 3)
    assert scores["unnamed_recall"] == 100
    assert intervals(marked, finds)["complaints_found"] == (0, 100)
    del marked["it broke"], marked["we came at noon"]
    assert intervals(marked, finds)["triplet_f1"] == (50, 50)


def test_the_cases_are_sound():
    cases = read_cases()
    assert len(set(cases)) == len(cases) == 144
    assert set(Counter(case.kind for case in cases).values()) == {12}
    assert {case.label for case in cases} == {"negative", "positive"}
    assert all(len(occurrences(c.text, c.aspect)) == (c.kind != "no aspect") for c in cases)


@pytest.mark.parametrize(
    ("aspect", "label", "passes"),
    [
        ("slow staff", "positive", True),
        ("staff", "negative", False),
        ("good", "positive", False),
        ("", "positive", False),
    ],
)
def test_a_case_needs_its_aspect_and_its_label(aspect, label, passes):
    case = Case("plain", "hotels", FINDS[0].text, aspect, label)
    assert case.is_among(finds_of(case.text)) == passes


def test_the_stage_writes_all_that_the_card_needs_and_no_corpus_text(project, monkeypatch):
    for name in ("long_review_checks", "request_checks", "translation_checks"):  # they need corpora
        monkeypatch.setattr(study, name, lambda *_: [Check("low_raters", "lounges", 3, 4)])
    with chdir(project):
        score_general.main("general")
    results = GeneralResults.load(project / "reports/optional/general")
    bundled = project / "data/optional/general/seed-1"
    assert results.facts.checksum == read_json(bundled / "config.json")["checksum"]
    assert set(results.scores["seed"]) == {0, 1}
    assert "gerest" not in results.saved.index
    assert results.saved.at["book+grocery", "reviews"] == 6
    assert set(results.saved["accuracy"].dropna().index) == {"laptop", "restaurant", "semeval16"}
    written = [file.read_text("utf-8") for file in (project / "reports/optional/general").iterdir()]
    assert not any("The staff is slow" in text for text in written)
    card = (project / "reports/general.md").read_text("utf-8")
    assert "is flagged for it | lounges | 75.0 (30 to 95) of 4 |" in card
    assert "| DMASTE home | training | Xu et al. 2023 | MIT |" in card
