"""A user's files through the real pipeline: untracked, git-ignored and outside the project."""

import json
from types import SimpleNamespace

import pytest

from sentihop.project.params_file import set_params
from tests.pipeline.project import run, stages_run, trained
from tests.project.own_files import git, write_films, write_german, write_german_vectors

FILMS = {"train_sentence_majority@films-majority"}
HOTELS = {"train_majority@hotels-majority", "train_memnet@hotels-memnet", "train_extractor@hotels"}


@pytest.fixture(scope="module")
def story(tmp_path_factory, warm):
    """Train on one file, add a second, then edit that in and after an experiment."""
    outside = tmp_path_factory.mktemp("own")
    root = outside / "project"
    hotels, films = write_german(root / "data/hotels.csv"), write_films(root / "sample/films.csv")
    write_german_vectors(outside / "de.vec")
    write_films(outside / "test.csv", slice(-5, None))
    run(
        outside,
        "sentihop init project --variant majority --variant memnet --name hotels "
        "--data project/data/hotels.csv --text-column Satz --language de --vectors de.vec",
    )
    set_params(root / "params.yaml", {"seeds.headline": 1, "extractor.epochs": 1})
    seen = SimpleNamespace(root=root, first=run(root, "dvc repro " + " ".join(sorted(HOTELS))))

    run(films.parent, "sentihop add films films.csv --test ../../test.csv --vectors sample")
    seen.added = run(root, "dvc repro")
    seen.status = run(root, "dvc status")
    seen.report = (root / "reports/README.md").read_text("utf-8")
    seen.metrics = json.loads((root / "reports/metrics.json").read_text())

    git(root, "add", "--update")
    git(root, "add", "dvc.lock", "reports")
    write_films(films, slice(0, 30))
    seen.edited_status = json.loads(run(root, "dvc status --json"))
    seen.experiment = run(root, "dvc exp run --temp --name more score")
    write_films(films, slice(0, 40))
    seen.files = {path: path.read_bytes() for path in (hotels, films, outside / "test.csv")}
    run(root, "dvc exp apply more")
    return seen


def test_a_new_dataset_is_trained_and_nothing_else_is(story):
    assert trained(story.first) == HOTELS
    assert trained(story.added) == FILMS
    assert not [stage for stage in stages_run(story.added) if "hotels" in stage]
    assert "up to date" in story.status


def test_the_report_has_a_section_for_each_dataset_and_nothing_of_the_papers(story):
    assert {name: set(variants) for name, variants in story.metrics.items()} == {
        "hotels": {"majority", "memnet"},
        "films": {"majority"},
    }
    opening, hotels, films = story.report.split("## Dataset ")
    # A folder called sample does not make it the sample.
    assert opening.startswith("# Results\n\n**Contents:** [Dataset hotels](#dataset-hotels)")
    assert "The best variant on validation is" in hotels
    assert "Language: de. Word vectors: de.vec." in hotels
    assert "| 1 | 2 | 3 | 4 | 5 |" in hotels
    assert "| **All** | 32 | 8 | 10 |" in films  # the test file's ten examples
    assert "paper" not in story.report
    assert "| hotels | Light extractor |" in story.report


def test_an_edit_is_seen_by_status_and_by_a_temporary_experiment(story):
    assert list(story.edited_status) == ["fetch_own@films"]
    assert trained(story.experiment) == FILMS
    assert "films,train,pos,24" in (story.root / "reports/datasets.csv").read_text()


def test_an_experiment_neither_holds_nor_overwrites_the_files(story):
    assert {path: path.read_bytes() for path in story.files} == story.files
    assert git(story.root, "log", "--glob=refs/exps/*/more", "--format=%s", "-1")
    assert git(story.root, "log", "--glob=refs/exps/*/more", "--", "sample", "data") == ""
