import shutil
import tarfile
from functools import cache
from pathlib import Path

import pytest


@pytest.fixture(params=["0.1.0", "0.2.0"])
def release(request):
    """The folder of a release's files. A test of one release parametrizes `release` indirectly."""
    return Path(__file__).with_name(request.param)


@pytest.fixture(scope="session")
def unpack(tmp_path_factory):
    @cache
    def unpacked(release):
        folder = tmp_path_factory.mktemp("released")
        with tarfile.open(release / "project.tar.xz") as archive:
            archive.extractall(folder)
        return folder

    return unpacked


@pytest.fixture
def released(release, unpack):
    """Its project, which no test changes."""
    return unpack(release)


@pytest.fixture
def project(released, tmp_path, monkeypatch):
    """The current folder: a copy to change."""
    monkeypatch.chdir(shutil.copytree(released, tmp_path / "project"))
    return tmp_path / "project"
