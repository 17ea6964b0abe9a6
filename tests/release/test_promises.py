"""What was written against a release still runs: its docs' examples, commands and parameters."""

import shutil
from importlib.util import find_spec

import pandas as pd
import pytest
import typer
from dvc.utils.cli_parse import to_path_overrides
from dvc.utils.hydra import apply_overrides, get_hydra_sweeps

import sentihop
from sentihop.cli.main import app
from sentihop.core.parameters import read_params
from sentihop.corpus.locations import PACKAGE
from sentihop.project.validation import check_params
from tests.parameters import ROOT, write_params
from tests.release.recorded import examples_of, of_release, recorded, run_example

pytestmark = pytest.mark.slow


def test_every_command_keeps_its_arguments_and_flags(release):
    commands = typer.main.get_command(app).commands
    for name, then in recorded(release, "commands").items():
        assert set(then) <= {flag for option in commands[name].params for flag in option.opts}, name
    assert find_spec("sentihop.scoring.simulation_study")


def test_the_examples_of_its_docs_run(release, released, tmp_path, monkeypatch, capsys):
    shutil.copytree(released / "models/sample/memnet", tmp_path / "models/restaurant/memnet")
    shutil.copy(ROOT / "docs/reviews.csv", tmp_path)
    for name in ("mams/train.xml", "semeval14/Restaurants_Train.xml"):
        (tmp_path / name).parent.mkdir()
        shutil.copy(PACKAGE / "sample/aspects_train.xml", tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SENTIHOP_DATA", str(tmp_path))
    then = recorded(release, "answers")["models/sample/memnet"]["predictions"]
    frame = pd.DataFrame(then).rename(columns={"text": "review"})

    given = {"frame": frame, "range": lambda size: range(min(size, 7))}  # not a million rows
    for example in examples_of(release):
        if "sentihop.findings" not in example:  # test_general.py runs that
            run_example(example, **given)
    assert list(frame["sentiment"]) == list(frame["label"])
    assert capsys.readouterr().out.startswith("318 {'the term occurs more than once")
    written = {"0.1.0": ["new-1000000.csv", "raw.csv"], "0.2.0": ["new-1000000.csv"]}
    assert {len(pd.read_csv(name)) for name in written[release.name]} == {7}


@of_release("0.2.0")
def test_the_python_names_that_it_calls_public_are_there(released, tmp_path):
    model, example = sentihop.load(released / "exports/memnet"), ("The soup was cold.", "soup")
    assert (model.variant, model.task) == ("memnet", "aspect")
    assert model.probabilities([example]).shape == (1, len(model.labels))
    assert isinstance(model.predict(example[0], (4, 8)), sentihop.Prediction)
    assert model.predict_many([(example[0], "tea")])[0].reason
    with pytest.raises(sentihop.SentihopError):
        model.predict(example[0], "tea")
    model.export(tmp_path / "copy", extractor=False)
    copy = sentihop.load(tmp_path / "copy", device="cpu")
    assert copy.predict(*example) == model.predict(*example)

    model = sentihop.load(released / "models/sample/memnet")
    fields = {
        "Prediction": "text aspect start end label probabilities narrowed reason",
        "Evaluation": "examples accuracy macro_f1 confusion left_out span_f1 complaints_found",
        "Explanation": "prediction variant words aspect_words unknown_words attention shares bias",
    }
    answers = (
        model.analyze_many([example[0]])[0][0],
        model.evaluate(released / "corrections.csv", label_map={"neutral": None}),
        model.explain(*example),
    )
    for (kind, names), answer in zip(fields.items(), answers, strict=True):
        assert isinstance(answer, getattr(sentihop, kind))
        assert set(names.split()) <= set(dir(answer)), kind


@of_release("0.2.0")
def test_every_parameter_that_its_docs_set_can_be_set(release, tmp_path):
    """DVC refuses a key that the file lacks, and the pipeline one that it does not know."""
    shown = (release / "overrides.txt").read_text("utf-8").split()
    overrides = [value for value in shown if value[0] != "+"]  # that is for a file without the key
    overrides.append("variants.compact=[compact]")  # one switches it off, and another needs it
    changes = get_hydra_sweeps(to_path_overrides(overrides))[0]
    assert set(changes) == {"params.yaml", "optional/params.yaml"}
    for name in changes:
        apply_overrides(shutil.copy(ROOT / name, tmp_path / "committed.yaml"), changes[name])
    apply_overrides(fixed := write_params(tmp_path / "params.yaml"), changes["params.yaml"])
    assert check_params(read_params(fixed), "params.yaml", is_complete=False).folds == 5
