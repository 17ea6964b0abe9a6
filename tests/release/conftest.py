import shutil
import tarfile
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).with_name("project.tar.xz")) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def project(released, tmp_path, monkeypatch):
    """The current folder: a copy to change."""
    monkeypatch.chdir(shutil.copytree(released, tmp_path / "project"))
    return tmp_path / "project"
