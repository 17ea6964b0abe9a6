import pytest

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example
from sentihop.formats import cells, delimited, limits, terms
from sentihop.formats.options import ReadOptions
from sentihop.formats.read import read_corpus

CLEAN = 'text,aspect,label,from,to\n"Nice café,\nreally",café,positive,5,9\nNA,NA,neutral,0,2\n'
EXAMPLES = [Example("Nice café,\nreally", 5, 9, "positive"), Example("NA", 0, 2, "neutral")]


@pytest.fixture
def read(tmp_path):
    def read(content, name="reviews.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus(tmp_path / name, ReadOptions(**options))

    return read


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
    "other names": CLEAN.replace("text,aspect,label,from", " Sentence,Aspect_Term,POLARITY,Start"),
    "untidy label": CLEAN.replace("positive", "Positive "),
    "decimal offsets": CLEAN.replace("5,9", "5.0,9.0"),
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
    assert corpus.skipped == {cells.BAD_OFFSETS: [3]}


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
        cells.NO_ASPECT: [5],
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
    assert corpus.repaired[delimited.STRAY_QUOTE][0] == 3


def test_a_pair_of_stray_quotes_is_reported_where_no_label_settles_it(read):
    corpus = read('id,text\n1,"Great\n2,Wide at 15"\n')
    assert corpus.repaired == {delimited.SUSPECT_QUOTE: [2]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('text,label\nGood,1\n"Great, really,1\nBad,0\n', "line 3: a stray quote in"),
        ("text,review\na,b\n", "'text' and 'review'.*--text-column"),
        ("body,kind\nGood,review\nBad,post\n", "The columns are 'body' and 'kind'.*--text-column"),
        ("Good tea,positive\nBad tea,negative\n", "add a header row"),
        ("text,target\nGood,1\nBad,0\n", "'target' holds labels.*--label-column"),
        ("text,label\n", "has no rows"),
        ("\n", "is empty"),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_cause(read, content, message):
    with pytest.raises(SentihopError, match=rf"reviews\.csv.*{message}"):
        read(content)
