import pytest

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example
from sentihop.formats import cells, limits, terms
from sentihop.formats.readers import delimited

CLEAN = 'text,aspect,label,from,to\n"Nice café,\nreally",café,positive,5,9\nNA,NA,neutral,0,2\n'
EXAMPLES = [Example("Nice café,\nreally", 5, 9, "positive"), Example("NA", 0, 2, "neutral")]


def delimited_by(delimiter):
    return CLEAN.replace(",", delimiter).replace(f"é{delimiter}\n", "é,\n")


AS_PEOPLE_SAVE_IT = {
    "clean": CLEAN,
    "semicolons": delimited_by(";"),
    "spaces after commas": delimited_by(", "),
    "Excel's Unicode text": delimited_by("\t").encode("utf_16"),
    "Excel's delimiter hint": "sep=;\n" + delimited_by(";"),
    "BOM": CLEAN.encode("utf_8_sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "empty rows": CLEAN.replace("\nNA", "\n\n,,,,\nNA") + ",,,,\n",
    "title": "Review\nExported on Monday, by Ann\n\n" + CLEAN,
    "title of one word": "Reviews\n" + CLEAN,
    "other names": CLEAN.replace("text,aspect,label,from", " Sentence,Aspect_Term,POLARITY,Start"),
    "untidy label": CLEAN.replace("positive", "Positive "),
    "decimal offsets": CLEAN.replace("5,9", "5.0,9.0"),
    "offsets with exponents": CLEAN.replace("5,9", "5.00E+00,9e0"),
    "no offsets": CLEAN.replace("5,9", ","),
    "trailing delimiter": CLEAN.replace("5,9", "5,9,"),
}


@pytest.mark.parametrize("name", ["reviews.csv", "reviews.txt"])
@pytest.mark.parametrize("saved", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, saved, name):
    corpus = read(AS_PEOPLE_SAVE_IT[saved], name)
    assert (corpus.examples, corpus.skipped, corpus.repaired) == (EXAMPLES, {}, {})


def test_without_an_aspect_column_it_is_the_sentence_task(read):
    corpus = read("review,from,to,label\nGood,Ann,Bob,5.0\nBad,Bob,Ann,\n")
    assert corpus.examples == [Example("Good", label="5"), Example("Bad")]
    assert not corpus.has_aspects


def test_options_name_other_columns(read):
    content = "Body,a,b,target\nGood tea,5,8,1\nGood tea,5,80,1\n"
    corpus = read(content, text="body", start="a", end="b", label="target")
    assert corpus.examples == [Example("Good tea", 5, 8, "1")]
    assert corpus.skipped == {terms.BAD_OFFSETS: [3]}


def test_an_empty_name_switches_a_column_off(read):
    assert read("text,aspect\nGood tea,drinks\n", aspect="").examples == [Example("Good tea")]


def test_every_unusable_row_is_counted_with_its_line(read):
    rows = [
        "text,aspect,label",
        '"Good\ntea",tea,positive',
        ",tea,positive",
        "Good tea,,positive",
        "Good tea,rice,positive",
        "tea or tea,tea,neutral",
        "Good, hot tea,tea,positive",
        "tea " * limits.TEXT_CHARACTERS + ",tea,neutral",
        "Cold tea,tea",
    ]
    corpus = read("\n".join(rows))
    assert corpus.lines == [2, 10]
    assert corpus.repaired == {delimited.MISSING_CELLS: [10]}
    assert corpus.skipped == {
        cells.NO_TEXT: [4],
        terms.NO_ASPECT: [5],
        terms.NOT_FOUND: [6],
        terms.REPEATED: [7],
        cells.EXTRA_CELLS: [8],
        cells.TOO_LONG: [9],
    }


def test_a_file_of_one_column_keeps_commas_that_have_no_quotes(read):
    texts = ["Good tea, slow service", '"Fine" it is, I suppose', "Cold"]
    corpus = read("\n".join(["Review", *texts, '"Hot, sweet",']))
    assert [example.text for example in corpus.examples] == [*texts, "Hot, sweet"]
    assert corpus.repaired == {delimited.WHOLE_LINE: [2], delimited.STRAY_QUOTE: [3]}


@pytest.mark.parametrize("saved", ["clean", "BOM", "spaces after commas"])
def test_the_second_header_of_joined_files_is_no_example(read, saved):
    corpus = read(AS_PEOPLE_SAVE_IT[saved] * 2, aspect="")
    assert [example.label for example in corpus.examples] == ["positive", "neutral"] * 2
    assert corpus.skipped == {delimited.HEADER_AGAIN: [5]}


@pytest.mark.parametrize("layout", ["{text},{label}\n", "{label},{text}\n"])
@pytest.mark.parametrize("last", ["Fine", 'Wide at 15"', '"Fine" it is'])
def test_a_stray_quote_swallows_no_rows(read, layout, last):
    rows = [("Good", "4"), ('"Great', "5"), ("Poor", "4"), (last, "5")]
    lines = [layout.format(text=text, label=label) for text, label in [("text", "label"), *rows]]
    corpus = read("".join(lines))
    assert [(example.text, example.label) for example in corpus.examples] == rows
    assert "the quote on line 3 would swallow 2 more lines" in next(iter(corpus.repaired))


def test_a_pair_of_stray_quotes_is_reported_where_no_label_settles_it(read):
    corpus = read('id,text\n1,"Great\n2,Wide at 15"\n')
    note = f"{delimited.SUSPECT_QUOTE}: the quote on line 2 swallows 1 more line"
    assert corpus.repaired == {note: [2]}


@pytest.mark.parametrize("row", ["{}", "7,{}", "{},x", "7,{},x", "7,2025-01-02,{}"])
@pytest.mark.parametrize(
    "text", ["Good, hot.\n\nBut slow, and dear, too.", "Pros:\na,b\nNo cons\nat all"]
)
def test_a_review_of_several_lines_stays_one(read, row, text):
    header = ",".join("text" if cell == "{}" else f"c{i}" for i, cell in enumerate(row.split(",")))
    corpus = read(header + "\n" + row.format(f'"{text}"'))
    assert (corpus.sentences, corpus.repaired) == ([text], {})


def test_a_row_that_a_stray_quote_makes_unclear_is_skipped(read):
    corpus = read('text,label\nGood,1\n"Great, really,1\nBad,0\n')
    assert corpus.lines == [2, 4]
    note = f"{delimited.UNCLEAR_ROW}: the quote on line 3 would swallow 1 more line"
    assert corpus.skipped == {note: [3]}


def test_columns_without_a_header_can_be_named(read):
    corpus = read("7;Good, hot tea;tea;1\n", no_header=True, aspect="column_3", label="column_4")
    assert corpus.examples == [Example("Good, hot tea", 10, 13, "1")]


def test_an_ordinal_counts_the_term_in_any_case(read):
    assert read("text,span,ordinal\ntea or tea,TEA,1\n").examples == [Example("tea or tea", 7, 10)]


def test_one_nul_does_not_refuse_a_file(read):
    assert read("text\nGood\0 tea\nBad\n").sentences == ["Good\0 tea", "Bad"]


def test_a_usual_name_comes_before_a_further_one(read):
    assert read("comment,text\nChecked,Good tea\n").sentences == ["Good tea"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,review\na,b\n", "'text' and 'review'.*--text-column"),
        ("said,kind\nGood,review\nBad,post\n", "The columns are 'said' and 'kind'.*--text-column"),
        ("Good tea,positive\nBad tea,negative\n", "add a header row"),
        ("text,target\nGood,1\nBad,0\n", "'target' holds labels.*--label-column"),
        ("text,label\n", "has no rows"),
        ("\n", "is empty"),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_cause(read, content, message):
    with pytest.raises(SentihopError, match=rf"reviews\.csv.*{message}"):
        read(content)
