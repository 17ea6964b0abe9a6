"""What `analyze` may replace, and what it finds out before the model runs."""

import io
import shutil
import sys
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from sentihop.core.errors import SentihopError
from sentihop.formats.writing import workbook_writer
from sentihop.predict.rows import Tally
from sentihop.reviews.findings.reading import values
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.outputs.files import Job, analyze_file
from tests.reviews.findings.made_up import finder

REVIEWS = "text,shop\nThe tea was cold.,North\nThe jam was good.,South\nIt broke.,West\n"
OUTPUTS = {"output": [*map(Path, ["a.parquet", "a.xlsx", "a.json"])], "html": Path("a.html")}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("feb.csv").write_text(REVIEWS)


def run(source="feb.csv", meanwhile=lambda: None, show=None, **request):
    model, made_up = finder(), finder().find
    model.find = lambda texts: (meanwhile(), made_up(texts))[1]
    return analyze_file(model, Job(Path(source), **request), Tally(), show)


def never():
    pytest.fail("the model ran")


def names():
    return sorted(path.name for path in Path().iterdir())


def test_every_output_is_written_and_written_again_on_any_machine(monkeypatch, tmp_path_factory):
    run(**OUTPUTS)
    monkeypatch.setenv("SENTIHOP_CACHE", str(tmp_path_factory.mktemp("other")))
    Path("feb.csv").write_text(REVIEWS.replace("jam", "pie"))
    run(**OUTPUTS)
    assert "pie" in set(pd.read_parquet("a.parquet")["aspect"])
    assert "pie" in set(pd.read_excel("a.xlsx", "opinions")["aspect"])
    assert "The pie was good." in Path("a.html").read_text("utf-8")


@pytest.mark.parametrize("option", ["output", "html", "unsure"])
@pytest.mark.parametrize("name", ["jan.csv", "fix.csv", "fix.xlsx", "themes.csv"])
def test_reviews_corrections_and_themes_are_kept(option, name):
    shutil.copy("feb.csv", "jan.csv")
    run(unsure=Path("fix.csv"), unsure_reviews=2, themes=Path("themes.csv"))
    run(unsure=Path("fix.xlsx"), unsure_reviews=2)
    before = Path(name).read_bytes()
    with pytest.raises(SentihopError, match=f"{name} is there already"):
        run(meanwhile=never, **{option: [Path(name)] if option == "output" else Path(name)})
    assert Path(name).read_bytes() == before


def test_the_reviews_are_no_file_of_themes():
    with pytest.raises(SentihopError, match="both the input and the output"):
        run(meanwhile=never, themes=Path("feb.csv"))


@pytest.mark.parametrize("option", ["themes", "unsure"])
def test_a_file_that_appears_during_the_run_is_kept(option):
    path, shown = Path("mine.csv"), []
    with pytest.raises(SentihopError, match=r"mine\.csv appeared .* is in .*mine-2\.csv"):
        run(
            "feb.csv",
            partial(path.write_text, "mine"),
            shown.append,
            unsure_reviews=3,
            **{option: path},
        )
    assert path.read_text() == "mine"
    assert "tea" in Path("mine-2.csv").read_text("utf-8")
    assert shown[0].reviews == 3


@pytest.mark.parametrize(("failure", "files"), [(SentihopError, 1), (BrokenPipeError, 5)])
def test_a_summary_that_fails_costs_the_files_unless_its_reader_has_left(failure, files):
    def show(_):
        raise failure

    with pytest.raises(failure):
        run(show=show, **OUTPUTS)
    assert len(names()) == files


def test_a_workbook_of_too_many_rows_costs_no_other_output(monkeypatch):
    monkeypatch.setattr(workbook_writer, "MAX_ROWS", 2)
    with pytest.raises(SentihopError, match=r"a\.xlsx is not written: .* 2 rows"):
        run(**OUTPUTS)
    assert names() == ["a.html", "a.json", "a.parquet", "feb.csv"]


@pytest.mark.parametrize("source", ["feb.csv", "-"])
def test_too_many_groups_are_found_before_the_model_runs(monkeypatch, source):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(REVIEWS.encode())))
    monkeypatch.setattr(values, "MOST_VALUES", 2)
    with pytest.raises(SentihopError, match="more than 2 different values"):
        run(source, never, columns=Columns(["shop"]), **OUTPUTS)
    assert names() == ["feb.csv"]


@pytest.mark.parametrize("source", ["feb.csv", "-"])
def test_every_column_of_text_is_read(monkeypatch, source):
    content = "Positive_Review,Negative_Review\nThe jam was good.,The tea was cold.\n"
    Path("feb.csv").write_text(content)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert [theme.name for theme in run(source).themes] == ["tea", "jam"]


def test_an_error_names_the_pipe_and_not_its_copy(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\0" * 99)))
    with pytest.raises(SentihopError, match=r"^standard input"):
        run("-", never)


def test_a_long_review_without_opinions_fits_the_sheet_of_corrections():
    pd.DataFrame({"text": ["We sat. " * 5000], "rating": [1]}).to_csv("feb.csv", index=False)
    run(unsure=Path("fix.xlsx"), unsure_reviews=1)
    assert pd.read_excel("fix.xlsx")["text"][0].startswith("We sat. We sat.")
