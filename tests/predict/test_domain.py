"""The warning of a file that is unlike a model's training data."""

import shutil

import pytest
from typer.testing import CliRunner

import sentihop
from sentihop.cli.main import app
from sentihop.corpus.read import read_corpus
from sentihop.predict.domain import DomainCheck, training_words
from sentihop.reviews.training.scoring.behaviour import read_cases
from sentihop.vectors.store import SAMPLE_FILE
from tests.predict.bundles import FORMAT_1, saved

OTHER = [case for case in read_cases() if case.aspect and case.domain != "hotels"]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    saved("svm", folder)
    saved("memnet", folder)
    return folder


def warnings(folder, texts):
    check = DomainCheck(sentihop.load(folder).scorer)
    for text in texts:
        check.add(text)
    return check.warnings()


def other_texts():
    return [f"{case.text} {case.text}" for case in OTHER]


def test_the_usual_share_is_that_of_words_which_end_only_one_pair():
    pairs = ["bigram good food", "bigram bad food", "bigram the food", "bigram food here"]
    known = training_words([*pairs, "window other"])
    assert known == ({"good", "bad", "the", "food", "here"}, 0.25)
    assert training_words(["food"]) is None


@pytest.mark.parametrize("variant", ["svm", "memnet"])
@pytest.mark.slow
def test_other_domains_are_noticed_and_the_sample_is_not(models, variant):
    (warning,) = warnings(models / variant, other_texts())
    assert "(sample)" in warning and "--model general" in warning
    for name in ("aspects_train.xml", "aspects_test.xml", "aspects_robustness.json"):
        assert warnings(models / variant, read_corpus(SAMPLE_FILE.with_name(name)).sentences) == []


@pytest.mark.slow
def test_a_few_texts_prove_nothing_however_often_they_are_repeated(models):
    assert warnings(models / "svm", other_texts()[:5] * 500) == []


@pytest.mark.slow
def test_a_bundle_without_words_or_a_sound_neighbour_is_quiet(models, tmp_path):
    assert warnings(FORMAT_1, other_texts()) == []
    shutil.copytree(models, tmp_path, dirs_exist_ok=True)
    (tmp_path / "svm/names.json").write_text("[")
    assert warnings(tmp_path / "memnet", other_texts()) == []


@pytest.mark.slow
def test_the_command_warns_and_still_scores(models, tmp_path):
    rows = [f"{case.text} (Verified purchase)\t{case.aspect}\t{case.label}" for case in OTHER]
    (file := tmp_path / "other.tsv").write_text("\n".join(["text\taspect\tlabel", *rows]), "utf-8")
    done = CliRunner().invoke(app, ["evaluate", "--model", str(models / "svm"), str(file)])
    assert "warning: the texts seem unlike" in done.stderr
    assert "Accuracy" in done.stdout
