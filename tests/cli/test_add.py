"""What `sentihop add` writes, and what it refuses. Training is in tests/pipeline."""

import difflib
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sentihop.cli.main import app
from sentihop.core.errors import SentihopError
from sentihop.core.parameters import read_params
from sentihop.project.validation import check_params
from tests.parameters import write_params
from tests.project.own_files import (
    snapshot,
    write_csv,
    write_films,
    write_german,
    write_german_vectors,
)

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
FOLDERS_OF_OUTPUTS = ("data/raw/own/films", "models/films/cnn", "reports/tables", ".dvc/tmp")


def add(arguments):
    result = CliRunner().invoke(app, ["add", *shlex.split(arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def project(tmp_path, monkeypatch):
    root = tmp_path / "project"
    (root / ".dvc").mkdir(parents=True)
    shutil.copy(ROOT / "dvc.yaml", root)
    write_params(root / "params.yaml")
    write_films(root / "films.csv")
    write_german(root / "de.csv")
    monkeypatch.chdir(root)
    return root


def params():
    return check_params(read_params(Path("params.yaml")), "params.yaml")


def test_it_only_inserts_lines_and_puts_them_before_the_next_comment(project):
    add("first films.csv")
    before = Path("params.yaml").read_text()
    printed = add("films films.csv")
    after = Path("params.yaml").read_text()

    assert "24 train, 8 validation, 8 test" in printed
    assert "neg (20), pos (20)" in printed
    assert params().sentence_datasets[-2:] == ["first", "films"]
    steps = difflib.SequenceMatcher(None, before.splitlines(), after.splitlines()).get_opcodes()
    assert [step[0] for step in steps if step[0] != "equal"] == ["insert"] * 3
    assert after.index("\n  films:\n    language") < after.index("\n\n# Files by their names")


def test_paths_start_from_the_current_folder(project, monkeypatch):
    write_german(project / "data/in/de ü.csv")
    write_german_vectors(project / "data/de.vec")
    test = write_german(project.parent / "test.csv")
    monkeypatch.chdir("data/in")
    add(
        "hotels 'de ü.csv' --test ../../../test.csv --text-column Satz --language de "
        "--vectors ../de.vec"
    )
    monkeypatch.chdir(project)

    files, settings = params().own["hotels"], params().datasets["hotels"]
    assert (files.train, files.test) == ("remote://project/data/in/de ü.csv", str(test))
    assert (settings.language, settings.vectors) == ("de", "data/de.vec")
    assert settings.reading.text == "Satz"
    assert params().aspect_datasets[-1] == "hotels"
    for name in ("config", "config.local"):
        assert Path(".dvc", name).read_text().split()[-3:] == ["url", "=", ".."]


def test_it_counts_the_rows_that_training_leaves_out(project):
    with Path("films.csv").open("a") as file:
        file.write("No verdict.,\nGood and bad.,conflict\n")
    printed = add("films films.csv")
    assert "Skipped   1 in films.csv, first on line 42: it has no label" in printed
    assert "Dropped   1 in films.csv: the label is conflict" in printed


REFUSALS = {
    "Films films.csv": "'Films' cannot name a dataset",
    "a.b films.csv": "'a.b' cannot name a dataset",
    "'a\n' films.csv": "cannot name a dataset",
    "laptop films.csv": "laptop is the name of a published dataset",
    "taken films.csv": "already has a dataset taken",
    "new nowhere.csv": "nowhere.csv does not exist",
    "new models": "models is not a regular file",
    "new unlabelled.csv": "unlabelled.csv has no labels",
    "new one_label.csv": "needs at least two",
    "new rare.csv": "rare.csv cannot be split. The label 'odd' is on 2 of",
    "new films.csv --test odd.csv": "The label 'odd' is on 0 of",
    "new films.csv --test conflicts.csv": "conflicts.csv leaves no test example",
    "new films.csv --test unlabelled.csv": "unlabelled.csv has no labels",
    "new films.csv --test ./films.csv": "is the training file",
    "new films.csv --test aspects.csv": "films.csv is for the sentence task, but aspects.csv",
    "new two_texts.csv": "--text-column",
    "new '${hops}.csv'": "DVC would misread the '${'",
    "new 'a#1.csv'": "DVC would misread the '#'",
    "new link.csv": "link.csv is in data/raw/own/films, where DVC deletes",
    **{f"new {folder}/f.csv": "where DVC deletes" for folder in FOLDERS_OF_OUTPUTS},
    "new films.csv --language klingon": "no tokenizer ready for the language 'klingon'",
    "new films.csv --language de": "Give vectors for 'de' with --vectors",
    "new films.csv --vectors nowhere.vec": "nowhere.vec does not exist",
    "new films.csv --vectors films.csv": "films.csv, line 1: expected a word",
}


def test_a_refusal_names_the_cause_and_changes_nothing(project):
    add("taken films.csv")
    header, good = ("text", "label"), [(f"Good {n}", "pos") for n in range(3)]
    write_csv(project / "unlabelled.csv", ["text"], ["Good"], ["Bad"])
    write_csv(project / "one_label.csv", header, *good)
    write_csv(project / "rare.csv", header, *good, ("Odd", "odd"), ("Odder", "odd"))
    write_csv(project / "two_texts.csv", ("pros", "cons", "label"), ("It is hot", "It is dear", 1))
    write_csv(project / "odd.csv", header, ("Odd", "odd"))
    write_csv(project / "conflicts.csv", header, ("Good and bad", "conflict"))
    write_csv(project / "aspects.csv", ("text", "aspect", "label"), ("Good tea", "tea", "pos"))
    for name in ("${hops}.csv", "a#1.csv", *(f"{folder}/f.csv" for folder in FOLDERS_OF_OUTPUTS)):
        write_films(project / name)
    Path("link.csv").symlink_to("data/raw/own/films/f.csv")
    before = snapshot(project)

    for arguments, cause in REFUSALS.items():
        with pytest.raises(SentihopError) as refusal:
            add(arguments)
        assert cause in str(refusal.value), arguments
        assert snapshot(project) == before, arguments


def test_it_leaves_a_users_remote_of_the_same_name_alone(project):
    Path(".dvc/config").write_text("['remote \"project\"']\n    url = s3://bucket/cache\n")
    before = snapshot(project)
    with pytest.raises(SentihopError, match="dvc remote rename project"):
        add("films films.csv")
    assert snapshot(project) == before


def test_outside_a_project_it_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SentihopError, match="Run this inside a project"):
        add(f"films {write_films(tmp_path / 'films.csv')}")
