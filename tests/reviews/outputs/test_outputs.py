"""The rows, the workbook and the data frames of a model that finds opinion words."""

import json

import openpyxl
import pandas as pd
import pytest

from sentihop.core import progress
from sentihop.core.errors import SentihopError
from sentihop.predict.rows import Tally
from sentihop.predict.table import PREDICTIONS
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.outputs import files
from sentihop.reviews.outputs.files import Job, analyze_file
from sentihop.reviews.outputs.frames import findings_of
from tests.reviews.findings.made_up import finder

REVIEWS = pd.DataFrame(
    {
        "review": ["🙂 The tea was cold. It broke.", "We left.", None, "The chai was good."],
        "shop": ["=1+1", "South", "South", None],
        "theme": ["007", "8", "9", "10"],
        "mail": "a@b.c",
    },
    index=[10, 20, 30, 40],
)


@pytest.fixture
def run(tmp_path):
    def run(reviews=REVIEWS, model=None, **request):
        reviews.to_csv(source := tmp_path / "reviews.csv", index=False)
        return analyze_file(model or finder(), Job(source, **request), Tally())

    return run


def test_a_line_of_json_has_its_theme(run, tmp_path):
    run(output=[tmp_path / "out"], form=PREDICTIONS)
    lines = list(map(json.loads, (tmp_path / "out").read_text("utf-8").splitlines()))
    assert [(line["aspect"], line["opinion"], line["theme"]) for line in lines] == [
        ("tea", "cold", "tea"),
        (None, "broke", "durability"),
        ("chai", "good", "tea"),
    ]
    assert list(lines[0])[-5:] == ["opinion_end", "is_request", "theme", "problem", "request"]
    assert [line["problem"] is None for line in lines] == [False, False, True]


def test_the_rows_keep_every_review_and_column(run, tmp_path):
    run(output=[tmp_path / "out.parquet"], form="parquet")
    rows = pd.read_parquet(tmp_path / "out.parquet").astype(object).fillna("")
    assert rows["theme"].tolist() == ["007", "007", "8", "9", "10"]
    assert rows["theme_2"].tolist() == ["tea", "durability", "", "", "tea"]
    assert rows["reason"][2] == "no opinion was found"


def test_the_workbook_keeps_text_as_text_and_has_only_the_columns_asked_for(run, tmp_path):
    run(output=[tmp_path / "out.xlsx"], form="xlsx", columns=Columns(["shop"], keep=["theme"]))
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == [
        "themes",
        "groups",
        "opinions",
        "changes",
        "problems",
        "requests",
        "by_group",
        "gaps",
        "questions",
    ]
    first = dict(zip(*list(book["opinions"].values)[:2], strict=True))
    assert (first["sentence"], first["shop"], first["theme_2"]) == (
        "The tea was cold.",
        "=1+1",
        "007",
    )
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.value == "a@b.c"]
    assert ("shop", "=1+1", 1, "tea", 1, 0, 0, 1, 0.2065, 1) in book["groups"].values


@pytest.mark.parametrize("form", ["csv", "xlsx", PREDICTIONS])
@pytest.mark.slow
def test_outputs_grow_with_the_text_and_not_its_square(run, tmp_path, form):
    def size(sentences):
        rows, page, unsure = paths = [tmp_path / f"{key}{sentences}.csv" for key in "rpu"]
        text = " ".join(f"The tea was cold {n:04}." for n in range(sentences))
        reviews = pd.DataFrame({"text": [text]})
        run(reviews, output=[rows], form=form, html=page, unsure=unsure, unsure_reviews=1)
        return sum(path.stat().st_size for path in paths)

    assert size(900) < 3.3 * size(300)


def test_a_line_of_a_long_review_has_its_sentence_and_where_that_starts(run, tmp_path):
    text = "We sat. " * 700 + "The tea was cold."
    run(pd.DataFrame({"text": [text]}), output=[tmp_path / "out"], form=PREDICTIONS)
    line = json.loads((tmp_path / "out").read_text("utf-8"))
    assert line["text"] == text[line["text_start"] :] == "The tea was cold."
    assert line["text"][line["opinion_start"] : line["opinion_end"]] == "cold"


def test_an_interrupted_run_leaves_the_old_outputs_and_no_new_ones(run, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    rows, page = old = tmp_path / "out.csv", tmp_path / "page.html"
    run(REVIEWS[:1], output=[rows], html=page)
    before = [path.read_bytes() for path in old]
    monkeypatch.setattr(files, "summary_page", interrupt)  # the last to be written
    with pytest.raises(KeyboardInterrupt):
        run(themes=tmp_path / "themes.txt", output=[rows], html=page)
    assert [path.read_bytes() for path in old] == before
    assert len(list(tmp_path.iterdir())) == 3


def test_progress_has_the_time_left(run, monkeypatch, capsys):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0)
    run()
    assert "4/4 [00:00<00:00" in capsys.readouterr().err


def test_a_themes_file_is_written_once_and_then_read(run, tmp_path):
    run(themes=(path := tmp_path / "themes.txt"))
    path.write_text(edited := path.read_text().replace("tea:", "Drinks:"))
    assert [theme.name for theme in run(themes=path).themes] == ["Drinks", "durability"]
    assert path.read_text() == edited
    assert "Drinks" in set(findings_of(finder(), ["The oolong was bad."], themes=path).themes.theme)


def test_three_columns_are_not_compared(run):
    with pytest.raises(SentihopError, match="--by names 3 columns"):
        run(columns=Columns(["shop", "theme", "mail"]))


def test_data_frames_lead_back_to_the_index():
    found = findings_of(finder(), REVIEWS, by="shop")
    assert found.opinions["review"].tolist() == [10, 10, 40]
    assert found.opinions["start"].tolist() == [6, pd.NA, 4]
    assert found.themes[["theme", "complaints", "praise"]].values.tolist() == [
        ["tea", 1, 1],
        ["durability", 1, 0],
    ]
    assert set(found.groups["group"]) == {"=1+1", "South", "(empty)"}
    assert "1 row not scored: the text is empty (row 2)" in found.notes


def test_no_texts_give_empty_frames_and_a_wrong_input_says_so():
    assert findings_of(finder(), []).opinions.empty
    with pytest.raises(TypeError):
        findings_of(finder(), "reviews.csv")
    with pytest.raises(SentihopError, match="text="):
        findings_of(finder(), REVIEWS.drop(columns="review"))


def test_another_long_column_is_written_once(run, tmp_path):
    reviews = pd.DataFrame({"review": ["It broke. " * 5], "source": ["x" * 6000]})
    run(reviews, output=[tmp_path / "out.csv"])
    assert pd.read_csv(tmp_path / "out.csv")["source"].notna().tolist() == [True] + [False] * 4


def test_a_users_column_called_rank_stays_as_it_is():
    frame = pd.DataFrame({0: ["It broke."], "rank": ["gold"]})
    found = findings_of(finder(), frame, text=0, by=None, keep="rank")
    assert found.opinions["rank"].tolist() == ["gold"]


TITLED = pd.DataFrame(
    [
        ("The tea was cold.", "The jam was good."),
        ("The pie was bad.", None),
        (None, "It broke."),
        ("The zip was stiff...", "The zip was stiff. Sad."),
        ("It sagged. Bad", "It sagged. Badminton is hard."),
        ("The bun was dry.", ["a cell that is no text"]),
    ],
    columns=["Headline", "review"],
)


def test_a_title_is_read_once_and_even_without_a_text():
    found = findings_of(finder(), TITLED, title="headline")
    read = found.opinions[["review", "opinion"]].to_numpy().tolist()
    assert read == [
        [0, "cold"],
        [0, "good"],
        [1, "bad"],
        [2, "broke"],
        [3, "stiff"],
        *[[4, "sagged"]] * 2,
    ]
    assert not any("--title" in note for note in found.notes)


def test_the_offsets_of_a_row_hold_with_its_title(run, tmp_path):
    run(TITLED[:4], columns=Columns(title="Headline"), output=[tmp_path / "out.csv"])
    rows = pd.read_csv(tmp_path / "out.csv")
    cut = [row.review[row.opinion_start : row.opinion_end] for row in rows.itertuples()]
    assert cut == ["cold", "good", "bad", "broke", "stiff"]


def test_a_column_of_titles_that_is_not_read_gets_a_note():
    assert "the column 'Headline' is not read" in findings_of(finder(), TITLED).notes[0]
