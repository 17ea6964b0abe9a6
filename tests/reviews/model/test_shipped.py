"""The model that comes with the package, if its base is in the cache."""

import subprocess
import sys

import pytest

from sentihop.reviews.model.opinion_scorer import MANY_TEXTS

pytestmark = pytest.mark.slow


def test_it_finds_praise_and_a_complaint_without_an_aspect(general):
    found = general.analyze("The color is lovely. Stopped working after a week.")
    assert [(one.aspect, one.label) for one in found] == [("color", "positive"), (None, "negative")]


@pytest.mark.parametrize("written", ["wasn't", "WASN'T", "wasn’t", "wasn&#39;t"])
def test_a_negation_counts_however_it_is_typed(general, written):
    assert general.predict(f"The soup {written} good.", "soup").label == "negative"


def test_many_reviews_at_once_give_what_each_gives_alone(general):
    texts = [f"Room {n} was dirty. " + "The staff were kind. " * n**2 for n in range(10)] * 4
    alone = [general.finder.read([text])[0] for text in texts[:10]]
    assert len(texts) >= MANY_TEXTS and general.finder.read(texts) == alone * 4


def test_synonyms_are_one_theme(general):
    reviews = ["The staff was rude.", "Our waiter was rude.", "The pizza was delicious."]
    themes = general.findings(reviews).themes
    assert themes.set_index("rank").loc[1, "complaints"] == 2


EVERY_USE = """
import sys, sentihop
from sentihop.cli.main import app

for command in (
    "analyze --text Superb",
    "analyze reviews.csv --no-cache --html page.html -o findings.xlsx",
    "predict --model general reviews.csv",
    "evaluate --model general reviews.csv",
    "explain --model general --text tea --aspect tea",
):
    app(command.split(), standalone_mode=False)
sentihop.findings(["The soup was cold."], cache=False)
print("imported:", *{"torch", "spacy", "transformers", "onnx"}.intersection(sys.modules))
"""


def test_using_it_imports_neither_torch_nor_spacy(general, tmp_path):
    (tmp_path / "reviews.csv").write_text("text,aspect,label\nThe tea was cold.,tea,negative\n")
    arguments = [sys.executable, "-c", EVERY_USE]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.endswith("imported:\n"), done.stderr


@pytest.mark.parametrize(
    ("text", "is_request"),
    [
        ("Please add a dark mode", True),
        ("Kindly improve your delivery times", True),
        ("The kitchen is in need of an upgrade.", True),
        ("Spotify does this better", False),
        ("It logs me out every day.", False),
        ("Have they changed the beans?", False),
        ("I'd rather walk than use them again.", False),
    ],
)
def test_a_request_a_lost_comparison_or_an_event_is_found_and_is_no_praise(
    general, text, is_request
):
    found = general.analyze(text)
    assert {(one.is_request, one.label == "positive") for one in found} == {(is_request, False)}


@pytest.mark.parametrize("text", ["Keep it up!", "Way better than Pandora."])
def test_a_plea_to_stay_the_same_and_a_won_comparison_are_praise(general, text):
    assert {(one.is_request, one.label) for one in general.analyze(text)} == {(False, "positive")}


def test_an_event_is_found_within_a_long_review(general):
    event = "At the desk they charged us forty pounds to print the tickets."
    before = "The crossing was an hour late. The cabin was dirty and the staff were rude. "
    found = general.analyze(
        f"{before}{event} The food was terrible. We will not travel with them again."
    )
    assert any(one.label == "negative" and one.opinion in event for one in found)
