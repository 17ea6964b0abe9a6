"""What comes from the Hub is downloaded once, checked at each use, and mended or refused."""

import shutil

import pytest

from sentihop import SentihopError
from sentihop.models.encoder.hub import fetch_model
from sentihop.models.encoder.pretrained import open_pretrained, pin
from sentihop.reviews.model.base_model import KNOWN_BASES, NEEDED, base_folder
from tests.reviews.model.hub import COMMIT, NAME, etag, hub_of

pytestmark = pytest.mark.slow
PINNED = f"{NAME}@{COMMIT}"


@pytest.fixture
def hub(bert, tmp_path, monkeypatch):
    with hub_of(bert, tmp_path / "cache", monkeypatch) as hub:
        yield hub


def damage(path):
    """One bit, so that the file keeps its size."""
    content = bytearray(path.read_bytes())
    content[-2] ^= 1
    path.write_bytes(content)


def downloads(hub):
    return [r.rpartition("/")[2] for r in hub.requests if r.startswith(f"GET /{NAME}/resolve")]


@pytest.mark.parametrize("name", [NAME, PINNED])
def test_an_encoder_is_downloaded_with_a_word_and_then_never_asked_for(hub, name, capsys):
    hub.files |= {"pytorch_model.bin": b"the same again", "README.md": b"", "model.py": b""}
    assert pin(name).source == PINNED
    assert f"Downloading {NAME} (" in capsys.readouterr().err
    assert sorted(downloads(hub)) == sorted(NEEDED)
    hub.requests.clear()
    open_pretrained(pin(name).source)
    base_folder(PINNED)
    assert hub.requests == []


def test_weights_in_parts_are_downloaded_whole_after_an_interruption(hub):
    del hub.files["model.safetensors"]
    parts = [f"pytorch_model-0000{number}-of-00002.bin" for number in (1, 2)]
    hub.files |= {name: name.encode() for name in (*parts, "pytorch_model.bin.index.json")}
    folder = fetch_model(NAME)
    assert downloads(hub)[-3:] == [*parts, "pytorch_model.bin.index.json"]
    for name in (parts[1], "pytorch_model.bin.index.json"):
        (folder / name).unlink()
    assert {path.name for path in fetch_model(NAME).iterdir()} == hub.files.keys()


@pytest.mark.parametrize("fetch", [base_folder, fetch_model])
@pytest.mark.parametrize("file", NEEDED)
def test_a_damaged_file_is_refused_offline_and_else_mended(hub, fetch, file, monkeypatch, capsys):
    path = fetch(PINNED) / file
    damage(path)
    hub.requests.clear()
    monkeypatch.setenv("SENTIHOP_OFFLINE", "1")
    with pytest.raises(SentihopError, match=f"{file} is damaged, and downloads are off"):
        fetch(PINNED)
    monkeypatch.setenv("SENTIHOP_OFFLINE", "0")
    assert (fetch(PINNED) / file).read_bytes() == hub.files[file]
    assert downloads(hub) == [file]
    assert f"{path} is damaged" in capsys.readouterr().err


def test_a_download_that_arrives_damaged_is_refused(hub):
    hub.altered = b"!"
    with pytest.raises(SentihopError, match="is damaged, though just downloaded"):
        base_folder(PINNED)


@pytest.mark.parametrize("file", NEEDED)
def test_a_known_base_is_checked_in_a_copy_without_links(hub, file, tmp_path, monkeypatch):
    monkeypatch.setitem(KNOWN_BASES, PINNED, {name: etag(name, hub.files[name]) for name in NEEDED})
    folder = base_folder(PINNED)
    copy = shutil.copytree(folder, tmp_path / "copy")
    damage(copy / file)
    shutil.rmtree(folder)
    shutil.copytree(copy, folder)
    assert (base_folder(PINNED) / file).read_bytes() == hub.files[file]
    monkeypatch.setenv("SENTIHOP_BASE", str(copy))
    with pytest.raises(SentihopError, match=f"its {file} differs"):
        base_folder(PINNED)


def test_the_shipped_model_s_base_is_a_known_one(general):
    assert general.bundle.model.settings.pretrained in KNOWN_BASES


@pytest.mark.parametrize("fetch", [base_folder, pin])
@pytest.mark.parametrize(
    ("status", "reason"),
    [
        (429, r"rate limit .* 429 Too Many Requests\. Run this again later"),
        (503, r"answered 503 Service Unavailable\. Run this again later"),
        (403, r"answered 403 Forbidden\. Check the model's name"),
        (404, r"answered 404 Not Found\. Check the model's name"),
    ],
)
def test_the_hub_s_answer_is_not_taken_for_no_connection(hub, fetch, status, reason, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)  # between the client's own tries
    hub.status = status
    with pytest.raises(SentihopError, match=reason) as error:
        fetch(PINNED)
    assert "connection" not in str(error.value)
