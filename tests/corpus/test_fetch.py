import re
import socket
from email.utils import formatdate
from hashlib import sha256
from types import SimpleNamespace

import pytest

from sentihop.core.downloads import BusyError, Pinned, UnavailableError, fetch
from sentihop.core.errors import SentihopError
from sentihop.corpus import locations
from sentihop.corpus.locations import pinned, published_files
from tests.corpus.server import HANG_UP, CutOff, Status, recording_proxy, serving
from tests.sample_data import PARAMS

CONTENT = b"a line of the corpus\n" * 500
DIGEST = sha256(CONTENT).hexdigest()


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTIHOP_CACHE", str(tmp_path / "cache"))
    files = {"/good": CONTENT, "/altered": CONTENT + b"!", "/cut": CutOff(CONTENT)}
    with serving(files, monkeypatch) as (url, requests):
        pauses = []
        monkeypatch.setattr("sentihop.core.downloads.sleep", pauses.append)
        yield SimpleNamespace(
            pauses=pauses,
            files=files,
            requests=requests,
            file=lambda *paths: Pinned("corpus/a.txt", DIGEST, [url + path for path in paths]),
            cached=lambda: [path for path in (tmp_path / "cache").rglob("*") if path.is_file()],
        )


def write(path, content=CONTENT):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def test_a_file_is_downloaded_once_and_then_serves_offline(site, monkeypatch):
    path = fetch(site.file("/good", "/altered"))
    assert (path.read_bytes(), site.cached()) == (CONTENT, [path])
    assert fetch(site.file("/good")) == path
    monkeypatch.setenv("SENTIHOP_OFFLINE", "1")
    assert fetch(site.file("/good")) == path
    assert site.requests == ["/good"]


def test_mirrors_are_tried_in_order_until_one_has_the_right_file(site):
    assert fetch(site.file("/gone", "/altered", "/cut", "/good")).read_bytes() == CONTENT
    assert site.requests == ["/gone", "/altered", "/cut", "/good"]
    assert site.pauses == []


@pytest.mark.parametrize(
    ("faults", "pauses"),
    [
        ([Status(503), Status(502), Status(500), Status(504)], [1, 3, 10, 30]),
        ([Status(429, "17"), Status(503, "2")], [17, 3]),
        ([Status(403, "60")], [60]),
        ([Status(429, "soon"), Status(429, formatdate(0, usegmt=True))], [1, 3]),
        ([CutOff(CONTENT), HANG_UP, HANG_UP], [1, 3, 10]),
        ([CONTENT[:10]], [1]),
    ],
)
def test_a_passing_fault_is_waited_out_for_as_long_as_the_server_asks(site, faults, pauses):
    site.files["/busy"] = [*faults, CONTENT]
    assert fetch(site.file("/gone", "/busy")).read_bytes() == CONTENT
    assert site.pauses == pauses
    assert site.requests.count("/gone") == 1


@pytest.mark.parametrize(
    ("answer", "tries", "reason"),
    [
        (Status(503), 5, "answered 503 Service Unavailable"),
        (Status(403, headers=(("X-RateLimit-Remaining", "0"),)), 5, "rate limit .* answered 403"),
        (
            Status(429, "3600"),
            1,
            "rate limit .* 429 Too Many Requests, and asked to wait 3600 s",
        ),
        (Status(503, "Fri, 01 Jan 2100 00:00:00 GMT"), 1, "503 .* asked to wait"),
    ],
)
def test_a_server_that_stays_busy_is_not_taken_for_an_absent_one(site, answer, tries, reason):
    site.files["/busy"] = answer
    with pytest.raises(BusyError, match=f"404.*{reason}.*Run this again later") as error:
        fetch(site.file("/gone", "/busy"))
    assert not isinstance(error.value, UnavailableError)
    assert site.requests.count("/busy") == tries == len(site.pauses) + 1


def test_without_a_network_it_gives_up_after_one_second(site):
    with socket.socket() as closed:  # bound, so that nothing else can take it, and not listening
        closed.bind(("127.0.0.1", 0))
        urls = [f"http://127.0.0.1:{closed.getsockname()[1]}/{mirror}" for mirror in "abc"]
        with pytest.raises(UnavailableError, match=r"/c could not be reached \(.*refused"):
            fetch(Pinned("a.txt", DIGEST, urls))
    assert site.pauses == [1]


def test_a_refusal_is_neither_a_rate_limit_nor_a_missing_network(site):
    site.files["/private"] = Status(403)
    with pytest.raises(UnavailableError, match=r"/private answered 403 Forbidden\. Get it"):
        fetch(site.file("/private"))


def test_a_proxy_s_refusal_is_named(site, monkeypatch):
    with recording_proxy() as (proxy, _):
        monkeypatch.setenv("https_proxy", proxy)
        monkeypatch.setenv("no_proxy", "localhost")
        with pytest.raises(UnavailableError, match="Tunnel connection failed: 403"):
            fetch(Pinned("a.txt", DIGEST, [proxy.replace("http", "https")]))


def test_a_cache_that_cannot_be_written_is_named_as_the_cause(site, tmp_path):
    write(tmp_path / "cache")
    with pytest.raises(SentihopError, match=r"cannot be written.*SENTIHOP_CACHE"):
        fetch(site.file("/good"))


def test_when_all_fail_the_error_gives_each_reason_and_where_to_put_the_file(site, tmp_path):
    with pytest.raises(UnavailableError) as error:
        fetch(site.file("/gone", "/altered"), [tmp_path / "drop"])
    reasons = "a.txt is missing: .*/gone answered 404 Not Found.*/altered gave .* another sha256"
    assert re.search(reasons, str(error.value))
    assert str(error.value).endswith(f"save it as {tmp_path / 'drop/corpus/a.txt'}.")
    assert site.cached() == []


@pytest.mark.parametrize("digest", [DIGEST, None], ids=["pinned", "unpinned"])
def test_a_download_that_is_cut_off_leaves_nothing_and_the_next_carries_on(site, digest):
    file = site.file("/cut")._replace(sha256=digest)
    with pytest.raises(BusyError, match="broke off"):
        fetch(file)
    assert site.cached() == []
    site.files["/cut"] = CONTENT
    assert fetch(file).read_bytes() == CONTENT


def test_a_damaged_download_is_replaced(site):
    fetch(site.file("/good")).write_bytes(CONTENT[:10])
    assert fetch(site.file("/good")).read_bytes() == CONTENT


def test_offline_nothing_is_requested(site, monkeypatch):
    monkeypatch.setenv("SENTIHOP_OFFLINE", "1")
    with pytest.raises(UnavailableError, match=r"SENTIHOP_OFFLINE is set\. Get it from .*/good"):
        fetch(site.file("/good"))
    assert site.requests == []


@pytest.mark.parametrize("name", ["corpus/a.txt", "a.txt"])
def test_a_local_file_needs_no_download_with_its_folder_or_without(site, tmp_path, name):
    path = write(tmp_path / "second" / name)
    assert fetch(site.file("/good"), [tmp_path / "first", tmp_path / "second"]) == path
    assert site.requests == []


def test_an_altered_local_file_is_refused_and_left_alone(site, tmp_path):
    altered = CONTENT.replace(b"\n", b"\r\n")
    path = write(tmp_path / "corpus/a.txt", altered)
    with pytest.raises(SentihopError) as error:
        fetch(site.file("/good"), [tmp_path])
    for part in (str(path), sha256(altered).hexdigest(), DIGEST, "Replace it with a fresh copy"):
        assert part in str(error.value)
    assert not isinstance(error.value, UnavailableError)  # which would send `make` to the sample
    assert (path.read_bytes(), site.requests) == (altered, [])


def test_sentihop_data_comes_before_the_drop_folder_and_that_before_the_urls(
    site, tmp_path, monkeypatch
):
    manifest = f"path\tsha256\turls\ncorpus/a.txt\t{DIGEST}\t{site.file('/good').urls[0]}\n"
    monkeypatch.setattr(locations, "MANIFEST", write(tmp_path / "manifest.tsv", manifest.encode()))
    monkeypatch.setenv("SENTIHOP_DATA", "given")
    names = {"train": "corpus/a.txt"}
    for path in [write(tmp_path / folder / "corpus/a.txt") for folder in ("given", "downloads")]:
        assert published_files(names, tmp_path) == {"train": path}
        path.unlink()
    assert [published_files(names, tmp_path)["train"]] == site.cached()


def test_every_published_file_is_pinned_by_hash_and_by_commit():
    names = [name for files in PARAMS["published"].values() for name in files.values()]
    files = [pinned(name) for name in names if not name.startswith("sample/")]
    assert len(files) >= 6
    for file in files:
        assert re.fullmatch("[0-9a-f]{64}", file.sha256)
        assert file.urls
        assert all(re.match("https://.*/[0-9a-f]{40}/", url) for url in file.urls)


def test_an_unknown_file_lists_the_known_ones():
    with pytest.raises(SentihopError, match=r"mr/all\.txt is not .* Choose from .*rt-polarity"):
        pinned("mr/all.txt")
