import gzip
import zipfile

import numpy as np
import pytest

from sentihop.core.errors import SentihopError
from sentihop.vectors.glove import convert_glove
from sentihop.vectors.table import VectorTable

TEXT = "the 0.5 -0.25\n, 1 2\ncafé 1.25e-1 4\n2004 5 6\n"
VECTORS = {"the": [0.5, -0.25], ",": [1, 2], "café": [0.125, 4], "2004": [5, 6]}


def read(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    convert_glove(path, path.parent / "table")
    return VectorTable.open(path.parent / "table")


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def assert_holds(table, expected):
    vectors, found = table.lookup(list(expected))
    assert found.all()
    assert vectors.tolist() == list(expected.values())
    assert len(table.keys) == len(expected)


FORMS = {
    "plain": TEXT,
    "word2vec's header": f"4 2\n{TEXT}",
    "a header after an empty line": f"\n4 2\n{TEXT}",
    "BOM": f"\ufeff{TEXT}",
    "BOM and header": f"\ufeff4 2\n{TEXT}",
    "CRLF": TEXT.replace("\n", "\r\n"),
    "tabs": TEXT.replace(" ", "\t"),
    "fastText's trailing spaces": TEXT.replace("\n", " \n"),
    "empty lines": TEXT.replace("\n", "\n\n"),
    "no last line feed": TEXT.rstrip(),
    "spaces around a word": TEXT.replace("café", " café ").replace("2004", " 2004"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_text_gives_the_same_vectors(form, tmp_path):
    assert_holds(read(tmp_path / "glove.txt", FORMS[form]), VECTORS)


def test_a_zip_is_read_past_its_folders_and_the_finders_files(tmp_path):
    files = {"glove/": "", "glove/42B.txt": TEXT, "__MACOSX/glove/._42B.txt": "\0"}
    assert_holds(read(zipped(tmp_path / "glove.ZIP", files)), VECTORS)


@pytest.mark.parametrize("word", [". . .", "at name@domain.com", "a\xa0b", "\x85", "a\u2028b"])
def test_a_word_may_hold_spaces_and_other_line_separators(word, tmp_path):
    assert_holds(read(tmp_path / "glove.txt", f"{TEXT}{word} 7 8\n"), VECTORS | {word: [7, 8]})


def test_a_words_lower_case_line_wins_and_else_its_first(tmp_path):
    table = read(tmp_path / "glove.txt", "Apple 1 1\napple 2 2\nIBM 3 3\nIbm 4 4\napple 5 5\n")
    assert_holds(table, {"apple": [2, 2], "ibm": [3, 3]})


@pytest.mark.parametrize(
    "line", ["cut 0.5", "cut", "0.5 1", "long 0.1 0.2 0.3", "x 1,5 2", "x nan 1", "x 1 inf"]
)
def test_a_bad_line_is_named(line, tmp_path):
    with pytest.raises(SentihopError) as error:
        read(tmp_path / "glove.txt", f"{TEXT}{line}\nlast 1 2\n")
    expected = f"glove.txt, line 5: expected a word and 2 numbers, found {line!r}. Each line should"
    assert expected in str(error.value)


def test_a_short_first_line_does_not_turn_the_other_lines_numbers_into_words(tmp_path):
    with pytest.raises(SentihopError, match="line 2: expected a word and 1 numbers"):
        read(tmp_path / "glove.txt", f"a 0.5\n{TEXT}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no vectors"),
        ("4 2\n", "holds no vectors"),
        ("<html>\n", "line 1: expected a word and its numbers"),
        (TEXT.encode("cp1252"), "is not UTF-8 text.*save it as UTF-8"),
        (gzip.compress(TEXT.encode(), mtime=0), "Unpack it if it is compressed"),
    ],
    ids=["empty", "header only", "web page", "cp1252", "gzip"],
)
def test_a_file_that_is_no_table_says_why(content, message, tmp_path):
    with pytest.raises(SentihopError, match=f"glove.txt.*{message}"):
        read(tmp_path / "glove.txt", content)


def test_a_zip_of_several_tables_lists_them(tmp_path):
    with pytest.raises(SentihopError, match=r"2 files \(50d.txt, 100d.txt\). Unpack the one"):
        read(zipped(tmp_path / "glove.zip", {"50d.txt": TEXT, "100d.txt": TEXT}))


@pytest.mark.parametrize("damage", ["cut off", "overwritten"])
def test_a_damaged_zip_is_an_error_with_a_remedy(damage, tmp_path):
    numbers = np.random.default_rng(0).random(100)
    path = zipped(tmp_path / "glove.zip", {"a": "".join(f"w {x} 1\n" for x in numbers)})
    whole = path.read_bytes()
    content = whole[:200] if damage == "cut off" else whole[:31] + b"\xff" * 20 + whole[51:]
    with pytest.raises(SentihopError, match=r"glove.zip is a damaged zip file .* Get it again"):
        read(path, content)
