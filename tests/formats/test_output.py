"""What an output may replace, and what becomes of the others when one fails."""

import os
import shutil
from pathlib import Path

import openpyxl
import pyarrow as pa
import pytest

from sentihop import SentihopError
from sentihop.formats.writing.earlier_outputs import Kind
from sentihop.formats.writing.output import Outputs
from sentihop.formats.writing.replacing import Protected
from sentihop.formats.writing.writers import DoesNotFit
from sentihop.predict.table import EXCEL_CSV, FORMATS, write_rows

ROW = {"text": "Tea", "predicted_label": "good", "probability_good": "1", "reason": ""}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def write(name, form="csv", row=ROW, kind=Kind.PREDICTIONS, inputs=()):
    with Outputs(Protected(inputs)) as outputs, outputs.add(Path(name), kind).writing() as file:
        write_rows(file, form, pa.schema((column, pa.string()) for column in row), [[row]])
    return Path(name)


def assert_kept(name, message, **how):
    before = Path(name).read_bytes()
    with pytest.raises(SentihopError, match=f"{name} .*{message}"):
        write(name, **how)
    assert Path(name).read_bytes() == before


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("form", [*FORMATS, EXCEL_CSV])
def test_an_earlier_output_is_replaced_even_if_it_comes_from_elsewhere(form):
    first = write("out", form).read_bytes()
    shutil.copy("out", "copied")
    for name in ("out", "copied"):
        assert write(name, form, ROW | {"text": "Coffee"}).read_bytes() != first


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("row", [{"text": "Tea", "label": "good"}, ROW | {"checked": "x"}])
def test_a_table_with_other_columns_is_kept(form, row):
    write("out", form, row).rename("mine")
    assert_kept("mine", "is not a table of predictions", form=form)


@pytest.mark.parametrize(
    "content", [b"notes", b"<!doctype html><title>Mine", b"PK\3\4", b"PAR1", b'{"a', b"\xff\xfe"]
)
def test_any_other_file_is_kept(content):
    Path("mine").write_bytes(content)
    for kind in Kind:
        assert_kept("mine", "is there already", kind=kind)


def test_an_output_of_another_kind_is_kept():
    assert_kept(write("out.csv"), "is not a page of findings", kind=Kind.FINDINGS)


def test_an_output_that_was_edited_is_kept():
    path = write("out.csv")
    path.write_bytes(path.read_bytes().replace(b"Tea,good", b"Tea,poor"))
    assert_kept(path, "was changed after sentihop wrote it")


@pytest.mark.parametrize("form", ["csv", "tsv", "jsonl", "parquet"])
@pytest.mark.parametrize(
    "edit",
    [
        {"probability_good": "0.2", "probability_poor": "0.8"},
        {"probability_good": ""},
        {"mine": "poor", "probability_good": "1"},
    ],
)
def test_corrected_predictions_are_kept_under_any_name(form, edit):
    row = {"text": "Tea", "predicted_label": "good", **edit, "reason": ""}
    write("out", form, row).rename("corrected")
    assert_kept("corrected", "is not a table of predictions", form=form)


def test_a_workbook_that_was_saved_again_is_kept_under_any_name():
    openpyxl.load_workbook(write("out.xlsx", "xlsx")).save("saved.xlsx")
    assert_kept("saved.xlsx", "is there already", form="xlsx")


def test_a_read_only_output_is_kept():
    write("out.csv").chmod(0o444)
    assert_kept("out.csv", "is read-only")


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_kept_through_a_link(link):
    link(write("in.csv"), "out.csv")
    assert_kept("out.csv", "both the input and the output", inputs=[Path("in.csv")])


def test_a_cache_that_cannot_be_written_stops_no_run(monkeypatch):
    monkeypatch.setenv("SENTIHOP_CACHE", os.devnull)
    write("out.csv")
    assert b"Coffee" in write("out.csv", row=ROW | {"text": "Coffee"}).read_bytes()


def test_two_outputs_cannot_share_a_file():
    Path("link").symlink_to("out")
    with pytest.raises(SentihopError, match="both go to link"), Outputs() as outputs:
        outputs.add(Path("out"))
        outputs.add(Path("link"))
    assert list(Path().iterdir()) == [Path("link")]


@pytest.mark.parametrize("was_there", [False, True])
def test_what_is_saved_during_the_run_is_kept_and_so_is_the_output(was_there):
    mine = write("earlier.csv").read_bytes().replace(b"Tea", b"Jam")
    Path("earlier.csv").rename("out.csv" if was_there else "out-2.csv")
    spare = "out-2.csv" if was_there else "out-3.csv"
    with (
        pytest.raises(SentihopError, match=f"out.csv appeared or changed .* is in .*{spare}"),
        Outputs() as outputs,
        outputs.add(Path("out.csv"), Kind.PREDICTIONS).writing() as file,
    ):
        file.write(b"ours")
        Path("out.csv").write_bytes(mine + b"\n")
    assert (contents()["out.csv"], contents()[spare]) == (mine + b"\n", b"ours")


def test_of_two_runs_at_once_the_later_one_stays():
    with Outputs() as outputs, outputs.add(Path("out.csv"), Kind.PREDICTIONS).writing() as file:
        file.write(b"later")
        write("out.csv")
    assert contents() == {"out.csv": b"later"}


def test_a_file_that_is_locked_at_the_end_costs_no_work(monkeypatch):
    def replace(draft, place):
        if place.name == "out.xlsx":
            raise PermissionError(13, "In use")
        os.rename(draft, place)  # noqa: PTH104

    before, faults = write("out.xlsx", "xlsx").read_bytes(), []
    monkeypatch.setattr(Path, "replace", replace)
    with (
        Outputs(faults=faults) as outputs,
        outputs.add(Path("out.xlsx"), Kind.PREDICTIONS).writing() as file,
    ):
        file.write(b"ours")
    assert contents() == {"out.xlsx": before, "out-2.xlsx": b"ours"}
    assert faults[0].startswith("out.xlsx cannot be replaced (In use)")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
@pytest.mark.parametrize("form", FORMATS)
def test_a_full_disk_is_blamed_on_its_own_output_and_none_stays(form):
    with pytest.raises(SentihopError, match=r"^/dev/full .* No space"), Outputs() as outputs:
        for output in [outputs.add(Path(name)) for name in ("first", "/dev/full", "last")]:
            with output.writing() as file:
                rows = [{"text": os.urandom(5000).hex()} for _ in range(5)]
                write_rows(file, form, pa.schema({"text": pa.string()}), [rows])
    assert contents() == {}


def test_an_output_that_does_not_fit_its_format_costs_no_other():
    with pytest.raises(SentihopError, match="a is not written: Long"), Outputs() as outputs:
        with outputs.add(Path("a")).writing() as file:
            file.write(b"half")
            raise DoesNotFit("Long.")
        with outputs.add(Path("b")).writing() as file:
            file.write(b"whole")
    assert contents() == {"b": b"whole"}
