"""`analyze`, with models that were trained on the sample."""

import csv
import json
import shutil
from unicodedata import normalize

import pandas as pd
import pytest

import sentihop
from sentihop import SentihopError
from sentihop.corpus.read import read_corpus
from sentihop.predict import queries
from tests.cli.test_model_commands import FIELDS, SAMPLE_TEST, json_lines, run
from tests.predict.bundles import FORMAT_1, saved

pytestmark = pytest.mark.slow

REVIEW = "We went on Friday 🙂.  The service was dreadful!\nBut the pasta is excellent."
ROWS = [
    {"id": "007", "Shop": "North", "review": REVIEW, "target": "x", "start": "May"},
    {"id": "8", "Shop": "South", "review": "", "target": "", "start": ""},
    {"id": "9", "Shop": "South", "review": "We will go again.", "target": "=1+1", "start": ""},
]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    for variant in ("extractor", "memnet", "cnn", "compact"):
        saved(variant, folder)
    saved("extractor", folder / "compact")
    return folder


@pytest.fixture
def reviews(tmp_path):
    pd.DataFrame(ROWS).to_csv(tmp_path / "reviews.csv", index=False)
    return tmp_path / "reviews.csv"


@pytest.fixture(scope="module")
def compact(models):
    return sentihop.load(models / "compact")


@pytest.fixture
def analyze(models, compact, monkeypatch):
    """The command, with a model that is loaded once for all tests."""
    monkeypatch.setattr("sentihop.cli.analyze.load_model", lambda *_: compact)
    return lambda *arguments, **how: run("analyze", *arguments, model=models / "compact", **how)


def test_each_aspect_has_offsets_into_the_review_and_its_sentence_s_label(analyze, compact):
    lines = json_lines(analyze("--text", REVIEW, "--json"))
    assert [list(line) for line in lines] == [FIELDS] * 2
    assert [line["text"][line["start"] : line["end"]] for line in lines] == ["service", "pasta"]
    alone = compact.predict("But the pasta is excellent.", "pasta")
    assert lines[1]["probabilities"] == pytest.approx(alone.probabilities, abs=1e-6)


def test_decomposed_accents_move_the_offsets_and_nothing_else(compact):
    text = "At the café the service was dreadful."
    clean, typed = compact.analyze_many([text, normalize("NFD", text)])
    assert [p.start + 1 for p in clean[-1:]] == [p.start for p in typed[-1:]] == [17]
    assert [p.probabilities for p in typed] == [pytest.approx(p.probabilities) for p in clean]


def test_a_scraped_review_gives_what_the_plain_one_does(compact):
    plain = "The service wasn't good! But the pasta is excellent.\n\nThe waiter is rude"
    scraped = (
        "The service wasn&#39;t good!But the pasta is excellent.<br /><br />The waiter is rude"
    )
    expected, found = compact.analyze_many([plain, scraped])
    assert [scraped[p.start : p.end] for p in found] == ["service", "pasta", "waiter"]
    assert [p.probabilities for p in found] == [pytest.approx(p.probabilities) for p in expected]


@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_table_is_not_taken_for_a_review_a_line(analyze, mark):
    table = f"id{mark}Your comment\n1{mark}The pasta is excellent.\n"
    assert "read the text from 'Your comment'" in analyze("-", given=table).stderr
    assert analyze("-", "--text-column", "your comment", given=table).stdout.startswith("1 review:")
    assert analyze("-", "--format", "text", given=table).stdout.startswith("2 reviews")
    assert analyze("-", given="Good pasta, bad wine\nFine, thanks\n").stdout.startswith("2 reviews")


def test_the_rows_keep_every_review_and_column(analyze, reviews, tmp_path):
    result = analyze(reviews, "-o", tmp_path / "out.csv")
    assert "3 reviews: 1 with opinions, 1 without opinions and 1 empty." in result.stdout
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        service, pasta, empty, bare = csv.DictReader(file)
    assert ROWS[0].items() <= service.items()
    assert REVIEW[int(pasta["start_2"]) : int(pasta["end"])] == pasta["aspect"] == "pasta"
    assert (empty["id"], empty["reason"]) == ("8", "the text is empty")
    assert (bare["target"], bare["aspect"], bare["reason"]) == ("'=1+1", "", "no aspect was found")


def test_parquet_has_whole_numbers_for_offsets(analyze, reviews, tmp_path):
    analyze(reviews, "-o", tmp_path / "out.parquet")
    ends = pd.read_parquet(tmp_path / "out.parquet", dtype_backend="pyarrow")["end"]
    assert (str(ends.dtype), ends[0]) == ("int64[pyarrow]", REVIEW.index(" was dread"))


def test_json_has_only_aspects_and_the_summary_gives_way(analyze, reviews):
    result = analyze("-", "--json", given=reviews.read_bytes())
    assert [line["aspect"] for line in json_lines(result)] == ["service", "pasta"]
    assert "2 opinions in 2 themes" in result.stderr


def test_batches_change_nothing(analyze, monkeypatch):
    whole = analyze(SAMPLE_TEST).stdout
    monkeypatch.setattr(queries, "BATCH_EXAMPLES", 7)
    assert analyze(SAMPLE_TEST).stdout == whole
    sentences = SAMPLE_TEST.read_text("utf-8").count("<text>")
    assert whole.startswith(f"{sentences} reviews")  # not one for each marked aspect


def test_a_file_without_any_aspect_is_counted(analyze, tmp_path):
    result = analyze("-", "--html", tmp_path / "page.html", given="id,text\n1,\n2,We left.\n")
    assert result.stdout == "2 reviews: 1 without opinions and 1 empty. 0 opinions in 0 themes.\n"
    assert "0 opinions" in (tmp_path / "page.html").read_text("utf-8")


def test_by_takes_a_column_in_any_case_and_lists_them_otherwise(analyze, reviews, tmp_path):
    assert "By Shop" in analyze(reviews, "--by", "shop").stdout
    with pytest.raises(SentihopError, match=r"--by is 'product'.* 'id', 'Shop', 'target'"):
        analyze(reviews, "--by", "product", "--html", tmp_path / "page.html")
    assert [path.name for path in tmp_path.iterdir()] == ["reviews.csv"]


@pytest.mark.parametrize("option", ["-o", "--html", "--themes", "--unsure"])
def test_the_reviews_are_never_overwritten(analyze, reviews, option):
    before = reviews.read_bytes()
    with pytest.raises(SentihopError, match="both the input and the output"):
        analyze(reviews, option, reviews)
    assert reviews.read_bytes() == before


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("a.csv", "--text", "b"),
        ("--text", "b", "--by", "c"),
        ("a.csv", "--json", "--html", "-"),
    ],
)
def test_options_that_do_not_go_together(analyze, arguments):
    analyze(*arguments, code=2)


def test_another_variant_takes_the_extractor_beside_it_and_into_an_export(models, tmp_path):
    found = sentihop.load(models / "memnet").analyze(REVIEW)
    assert [prediction.aspect for prediction in found] == ["service", "pasta"]
    with pytest.raises(SentihopError, match=r"has no extractor.*export --extractor"):
        sentihop.load(shutil.copytree(models / "memnet", tmp_path / "bare")).analyze(REVIEW)


@pytest.mark.parametrize(("variant", "options"), [("compact", []), ("memnet", ["--extractor"])])
def test_an_export_analyzes_without_the_vectors(models, variant, options, tmp_path, monkeypatch):
    run("export", tmp_path / "copy", *options, model=models / variant)
    assert len(list(tmp_path.rglob("table.safetensors"))) == 1 + len(options)
    expected = [(p.start, p.label) for p in sentihop.load(models / variant).analyze(REVIEW)]
    monkeypatch.setenv("SENTIHOP_CACHE", str(tmp_path / "empty"))
    assert [
        (p.start, p.label) for p in sentihop.load(tmp_path / "copy").analyze(REVIEW)
    ] == expected
    assert not (tmp_path / "empty").exists()


def test_a_model_that_cannot_analyze_says_why(models):
    for model, reason in [("cnn", "judges whole texts"), ("extractor", "only finds aspects")]:
        with pytest.raises(SentihopError, match=reason):
            run("analyze", "--text", REVIEW, model=models / model)
    with pytest.raises(SentihopError, match="has no extractor"):
        run("analyze", "--text", REVIEW, model=FORMAT_1)


def test_in_python_an_empty_cell_has_no_aspects_and_an_overlong_text_is_refused(compact):
    assert compact.analyze_many(["", None, float("nan"), pd.NA, " "]) == [[]] * 5
    assert json.dumps(compact.analyze(REVIEW)[0].as_json())
    with pytest.raises(SentihopError, match="longer than the limit"):
        compact.analyze("a " * 60_000)
    with pytest.raises(TypeError):
        compact.analyze_many(REVIEW)


def test_duplicate_reviews_are_counted_and_kept(analyze):
    texts = ["The pasta wasn't good.", "", "We left.", "", "the pasta wasn&#39;t  GOOD", "We left."]
    result = analyze("-", given="id,text\n" + "".join(f"{n},{t}\n" for n, t in enumerate(texts)))
    assert "2 opinions in 1 theme. The counts include 2 duplicate reviews." in result.stdout
    assert "same text (lines 6, 7)" in result.stderr


def test_another_language_is_left_out_and_the_page_says_so(analyze, tmp_path):
    german = "Das Essen war leider nicht gut."
    assert "another language (de)" in analyze("--text", german).stderr
    result = analyze("-", "--html", tmp_path / "page.html", given=f"{german}\nThe pasta is good.\n")
    assert result.stdout.startswith("2 reviews: 1 with opinions and 1 in another language.")
    note = "includes the 1 review in another language (de)"
    assert note in result.stderr and note in (tmp_path / "page.html").read_text("utf-8")


def test_a_model_without_opinion_words_gets_the_workbook_and_corrections(
    analyze, reviews, tmp_path
):
    analyze(reviews, "-o", tmp_path / "out.xlsx", "--keep", "id", "--unsure", tmp_path / "fix.csv")
    sheets = pd.read_excel(tmp_path / "out.xlsx", sheet_name=None, dtype=object)
    assert sorted(sheets["themes"]["theme"]) == ["pasta", "service"]
    assert sheets["opinions"][["id", "aspect", "sentence"]].values.tolist() == [
        ["007", "service", "The service was dreadful!"],
        ["007", "pasta", "But the pasta is excellent."],
    ]
    assert [e.aspect for e in read_corpus(tmp_path / "fix.csv").examples] == ["service", "pasta"]


def test_one_call_in_python_gives_data_frames(models):
    found = sentihop.findings([None, REVIEW], models / "compact")
    assert found.opinions[["review", "theme"]].values.tolist() == [[1, "service"], [1, "pasta"]]
