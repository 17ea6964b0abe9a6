import shutil
from hashlib import sha256

import numpy as np
import pytest

from sentihop.core.errors import SentihopError
from sentihop.core.paths import cache_folder
from sentihop.vectors import store
from sentihop.vectors.store import install, open_table
from tests.corpus.server import serving

TEXT = b"good 1 2\nbad 3 4\ndet 5 6\n"  # spaCy numbers "det" as a symbol, and hashes the others


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTIHOP_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def receipt(tmp_path):
    (tmp_path / "glove.txt").write_bytes(TEXT)
    return install("glove.txt", tmp_path)


def vectors_of(table, *words):
    return table.lookup(words)[0].tolist()


def test_the_receipt_names_the_file_and_opens_the_table_without_it(receipt, tmp_path):
    assert receipt.model_dump() == {
        "name": "glove.txt",
        "sha256": sha256(TEXT).hexdigest(),
        "words": 3,
        "dimension": 2,
        "source": "glove.txt",
    }
    (tmp_path / "glove.txt").unlink()
    assert vectors_of(open_table(receipt), "bad", "det", "good") == [[3, 4], [5, 6], [1, 2]]


def test_padding_is_zero_and_all_unknown_words_share_one_fixed_vector(receipt):
    vectors, found = open_table(receipt).lookup(["", "good", *(f"new{i}" for i in range(50))])
    assert found.tolist() == [False, True] + [False] * 50
    assert not vectors[0].any()
    # Saved models depend on these numbers: the first two of MT19937 from seed 0, rescaled.
    np.testing.assert_allclose(vectors[2:], [[0.0097627, 0.0430379]] * 50, atol=1e-7)


def test_a_table_that_is_gone_is_installed_again(receipt, tmp_path):
    shutil.rmtree(cache_folder())
    assert vectors_of(open_table(receipt, tmp_path), "good") == [[1, 2]]


def test_a_table_that_is_gone_with_its_source_is_an_error_with_a_remedy(receipt, tmp_path):
    shutil.rmtree(cache_folder())
    (tmp_path / "glove.txt").unlink()
    with pytest.raises(SentihopError, match=r"glove.txt are not in .* does not exist.*export"):
        open_table(receipt, tmp_path)


def test_a_changed_source_never_stands_in_for_the_receipts(receipt, tmp_path):
    (tmp_path / "glove.txt").write_bytes(b"good 9 9\n")
    assert vectors_of(open_table(install("glove.txt", tmp_path)), "good") == [[9, 9]]
    assert vectors_of(open_table(receipt, tmp_path), "good") == [[1, 2]]
    shutil.rmtree(cache_folder())
    with pytest.raises(SentihopError, match=f"glove.txt has changed.*{receipt.sha256}. Restore"):
        open_table(receipt, tmp_path)


@pytest.mark.parametrize("kept", [None, 0, 20, -4], ids=["gone", "empty", "header", "numbers"])
@pytest.mark.parametrize("part", ["keys", "rows", "vectors"])
def test_a_damaged_table_is_an_error_with_a_remedy(receipt, part, kept):
    path = cache_folder() / "vectors" / receipt.sha256 / f"{part}.npy"
    content = path.read_bytes()
    path.unlink()
    if kept is not None:
        path.write_bytes(content[:kept])
    with pytest.raises(SentihopError, match=f"{receipt.sha256} is damaged. Delete it"):
        open_table(receipt)


def test_an_interrupted_conversion_leaves_nothing_and_the_next_carries_on(tmp_path, monkeypatch):
    convert = store.convert_glove

    def interrupted(path, folder):
        convert(path, folder)
        raise KeyboardInterrupt

    (tmp_path / "glove.txt").write_bytes(TEXT)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store, "convert_glove", interrupted)
        install("glove.txt", tmp_path)
    assert not list((cache_folder() / "vectors").iterdir())
    assert install("glove.txt", tmp_path).words == 3


def test_vectors_at_a_url_are_downloaded_once(monkeypatch):
    with serving({"/glove.txt": TEXT}, monkeypatch) as (url, requests):
        first, second = install(f"{url}/glove.txt"), install(f"{url}/glove.txt")
    assert (first, first.name, requests) == (second, "glove.txt", ["/glove.txt"])
    assert vectors_of(open_table(first), "bad") == [[3, 4]]


def test_a_source_that_is_nothing_lists_what_it_may_be():
    with pytest.raises(SentihopError, match=r"glove42 does not exist.*en_core_web_lg, or the path"):
        install("glove42")


def test_a_given_spacy_package_is_checked(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTIHOP_SPACY_MODEL", str(tmp_path))
    with pytest.raises(SentihopError, match=r"has no vocab/vectors\. Set it to"):
        install("en_core_web_lg")
    (tmp_path / "vocab").mkdir()
    np.save(tmp_path / "vocab/vectors.npy", np.zeros((2, 2)))
    (tmp_path / "vocab/vectors.npy").rename(tmp_path / "vocab/vectors")
    with pytest.raises(SentihopError, match=r"its sha256 differs\. Delete or reinstall"):
        install("en_core_web_lg")


def test_the_default_vectors_offline_say_how_to_supply_them(monkeypatch):
    monkeypatch.setattr("sentihop.text.spacy_package.find_spec", lambda _: None)
    with pytest.raises(SentihopError, match=r"SENTIHOP_OFFLINE.*spacy download.*SPACY_MODEL"):
        install("en_core_web_lg")
