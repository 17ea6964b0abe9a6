"""Every option of every command either takes several values or refuses them."""

from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pandas as pd
import pytest
from typer.core import TyperOption
from typer.main import get_command
from typer.testing import CliRunner

from sentihop.cli.main import app
from sentihop.core.errors import SentihopError
from sentihop.report.compare.systems import parse_columns
from tests.reviews.findings.made_up import finder

COMMANDS = get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_an_option_of_one_value_refuses_two(name):
    for option in COMMANDS[name].params:
        if isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
            with pytest.raises(Exception, match="one value, but got '1' and '2'") as refusal:
                COMMANDS[name].make_context(name, [option.opts[0], "1", f"{option.opts[0]}=2"])
            assert option.opts[0] in refusal.value.format_message()


def test_the_same_value_may_come_twice(tmp_path):
    (file := tmp_path / "texts").write_text("text,label\nGood tea,positive\n")
    result = CliRunner().invoke(app, ["inspect", str(file), *["--format", "csv", "--json"] * 2])
    assert (result.exit_code, result.stdout[0]) == (0, "{")


def test_analyze_takes_every_text_column_and_output(tmp_path, monkeypatch):
    model = SimpleNamespace(finder=finder(), scorer=Mock(domain=None))
    monkeypatch.setattr("sentihop.cli.analyze.load_model", lambda *_: model)
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text("a,b,c\nThe tea was cold.,The pie was dry.,The jam was old.\n")
    command = "analyze in.csv --text-column a --text-column c -o a.parquet -o a.xlsx"
    assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == 0
    for rows in (pd.read_parquet("a.parquet"), pd.read_excel("a.xlsx", "opinions")):
        assert rows["aspect"].tolist() == ["tea", "jam"]


def test_a_system_has_one_column_of_predictions():
    systems = {"a": ["a.csv"], "b": ["b.csv"]}
    assert parse_columns(["a=x", "y", "y"], systems) == {"a": "x", "b": "y"}
    for options in (["x", "y"], ["a=x", "a=y"]):
        with pytest.raises(SentihopError, match="both 'x' and 'y'"):
            parse_columns(options, systems)
