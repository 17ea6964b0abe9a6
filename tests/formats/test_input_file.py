import os
import threading
from contextlib import ExitStack

import pytest

from sentihop.core.errors import SentihopError
from sentihop.formats import limits
from sentihop.formats.input_file import BLOCK, InputFile

PLAIN = "The food was good and the staff were kind.\n"
ACCENTED = "The crème brûlée isn’t worth €9 at this café.\n"


@pytest.fixture
def lines(tmp_path):
    def read(content, encoding=None):
        (tmp_path / "file").write_bytes(content)
        with ExitStack() as stack:
            return list(InputFile(tmp_path / "file", encoding, stack).lines())

    return read


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "cp1252"])
@pytest.mark.parametrize("before", [0, 5000])
def test_decodes_however_late_the_first_accent_comes(lines, encoding, before):
    expected = [PLAIN] * before + [ACCENTED, PLAIN]
    assert lines("".join(expected).encode(encoding)) == expected


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16_le", "utf_16_be"])
@pytest.mark.parametrize("shift", range(4))
def test_a_block_may_end_inside_a_character(lines, encoding, shift):
    text = "a" * shift + "好吃😀😀" * (BLOCK // 4)
    mark = "" if encoding == "utf_8" else "\ufeff"
    assert lines((mark + text).encode(encoding)) == [text]


def test_a_block_may_end_inside_a_crlf(lines):
    assert lines(b"a" * (BLOCK - 1) + b"\r\nb") == ["a" * (BLOCK - 1) + "\n", "b"]


def test_only_lf_crlf_and_cr_end_a_line(lines):
    text = "one\x0c two\u2028 three\x85 four"
    assert lines(f"{text}\r\nb\rc\n".encode()) == [f"{text}\n", "b\n", "c\n"]


def test_a_change_of_encoding_is_an_error_with_its_line(lines):
    content = (ACCENTED + PLAIN * 5000).encode() + ACCENTED.encode("cp1252")
    with pytest.raises(SentihopError, match=r"line 5002: byte 0xe8 is not utf-8.*--encoding"):
        lines(content)


def test_another_encoding_has_to_be_named(lines):
    text = "Еда была очень вкусной"
    with pytest.raises(SentihopError, match="--encoding"):
        lines(text.encode("cp1251"))
    assert lines(text.encode("cp1251"), "cp1251") == [text]


@pytest.mark.parametrize("encoding", ["utf_8", "cp1252"])
@pytest.mark.parametrize("text", ["£5,cheap ½ ™ ©\n", "a\xa0b\n", "wasn’t\n", "Größe\n", "é\n"])
def test_few_letters_beyond_ascii_are_enough(lines, text, encoding):
    assert lines(text.encode(encoding)) == [text]


def test_one_bad_byte_does_not_garble_the_rest(lines):
    with pytest.raises(SentihopError, match=r"line 1: the file is not all UTF-8.*--encoding"):
        lines(ACCENTED.encode() + b"caf\xe9\n")


def test_utf_16_without_its_mark_is_refused(lines):
    with pytest.raises(SentihopError, match=r"line 1: .*byte-order mark"):
        lines(PLAIN.encode("utf_16_le"))


def test_an_endless_line_is_refused(lines, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 100_000)
    with pytest.raises(SentihopError, match=r"line 2: .*limit of 100,000"):
        lines(b"short\n" + b"a" * 200_000 + b"\n")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_can_be_made_seekable(tmp_path):
    pipe, content = tmp_path / "pipe", bytes(range(256)) * 1000
    os.mkfifo(pipe)
    threading.Thread(target=pipe.write_bytes, args=[content], daemon=True).start()
    with ExitStack() as stack:
        assert InputFile(pipe, None, stack).seekable().read() == content


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Obsługa była świetna, ale zupa zimna i za słona.", "cp1250"),
        ("Obsluha byla skvělá, ale polévka příliš slaná.", "cp1250"),
        ("Yemekler çok güzeldi, görevliler ilgisiz değildi, teşekkürler.", "cp1254"),
        ("Maistas buvo šaltas, padavėjas nemandagus.", "cp1257"),
        ("Très bon accueil, chambre à côté de l'ascenseur.", "cp1252"),
        ("Text: Paid £3 for ½ a pint, awful. The room was 9m³ and dirty", "cp1252"),
        ("Room of 20 m³ and naïve staff, voilà", "cp1252"),
    ],
)
def test_the_latin_code_pages_are_told_apart(lines, text, encoding):
    assert lines(text.encode(encoding)) == [text]


def test_a_few_polish_reviews_among_english_ones_keep_their_letters(lines):
    text = (
        "The staff were kind, and the room was clean and quiet.\n" * 200 + "Obsługa była świetna."
    )
    assert "".join(lines(text.encode("cp1250"))) == text


def test_one_bad_byte_does_not_make_utf_8_another_code_page(lines):
    with pytest.raises(SentihopError, match="--encoding"):
        lines("Obsługa była świetna, ale zupa za słona.\n".encode() + b"caf\xe9\n")
