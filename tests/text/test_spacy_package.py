import tarfile
from hashlib import sha256
from io import BytesIO

import pytest

from sentihop.core.downloads import BusyError, Pinned
from sentihop.text import spacy_package
from sentihop.text.spacy_package import FOLDER, NAME, package_folder
from tests.corpus.server import Status, serving


@pytest.fixture
def site(tmp_path, monkeypatch):
    files = {}
    monkeypatch.setenv("SENTIHOP_CACHE", str(tmp_path))
    monkeypatch.setattr(spacy_package, "find_spec", lambda _: None)
    monkeypatch.setattr(spacy_package, "_from_conda_forge", lambda _: False)
    with serving(files, monkeypatch) as (url, _):
        monkeypatch.setattr(spacy_package, "ARCHIVE", Pinned("a.tar.gz", None, [f"{url}/a"]))
        yield files


def test_only_plain_files_are_unpacked_and_without_tarfile_s_filters(site, tmp_path, monkeypatch):
    inside, content = f"{FOLDER}/{NAME}/{FOLDER}", BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        link = tarfile.TarInfo(f"{inside}/link")
        link.type, link.linkname = tarfile.SYMTYPE, "vocab/vectors"
        archive.addfile(link)
        for name in (f"{inside}/vocab/vectors", "../../outside"):
            member = tarfile.TarInfo(name)
            member.size = 7
            archive.addfile(member, BytesIO(b"numbers"))
    site["/a"] = content.getvalue()
    monkeypatch.setattr(spacy_package, "VECTORS_SHA256", sha256(b"numbers").hexdigest())
    for method in ("extract", "extractall"):  # whose `filter` Python 3.11.0 to 3.11.3 lack
        monkeypatch.delattr(tarfile.TarFile, method)
    assert (package_folder() / "vocab/vectors").read_bytes() == b"numbers"
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} == {"a.tar.gz", "vectors"}


def test_a_busy_server_stays_a_passing_fault(site):
    site["/a"] = Status(429)
    with pytest.raises(BusyError, match=r"429.*again later.*spacy download"):
        package_folder()
