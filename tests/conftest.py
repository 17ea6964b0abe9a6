import os
import shutil
import sys
from pathlib import Path

import pytest

import sentihop
from tests.parameters import write_params
from tests.pipeline.warm_python import warm_python

COSTLY_FIXTURES = {"browser", "general", "multilingual", "tiny_encoder", "warm_folder"}
os.environ.pop("COLUMNS", None)  # xdist passes one on, at which the summary would be wrapped
# Compiled code is kept under a hash of its source, so every session may share it.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent.parent / "build" / "compiled"))


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """No test, nor a child of one, downloads, shares a cache or reads the user's settings."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("SENTIHOP_", "GIT_", "DVC_")) and name != "SENTIHOP_DATA":
                patch.delenv(name)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # each stage would compile anew
        patch.setenv("SENTIHOP_OFFLINE", "1")
        patch.setenv("SENTIHOP_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv(
            "SENTIHOP_PARAMS", str(write_params(tmp_path_factory.mktemp("params") / "params.yaml"))
        )
        patch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path_factory.mktemp("dvc")))
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
        yield


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    from tests.tiny_encoder import save_tiny_encoder  # seconds of imports that few tests need

    return save_tiny_encoder(tmp_path_factory.mktemp("encoders") / "tiny")


def shipped(name):
    """A model that comes with the package. In CI, its tests fail where they would be skipped."""
    try:
        return sentihop.load(name)
    except sentihop.SentihopError as error:
        if os.environ.get("CI") or "is not on this machine" not in str(error):
            raise
        pytest.skip(f"a base is not cached: run `sentihop analyze --model {name} --text good` once")


@pytest.fixture(scope="module")
def general():
    return shipped("general")


@pytest.fixture(scope="module")
def multilingual():
    return shipped("multilingual")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def warm_folder(isolated):
    with warm_python() as folder:
        yield folder


@pytest.fixture(scope="module")
def warm_stages(warm_folder):
    """Stages start at once in this module. Those of test_installed.py start as they really do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(warm_folder / "stages"), prepend=os.pathsep)
        yield


@pytest.fixture(scope="module")
def warm(warm_folder, warm_stages):
    """`dvc` and `sentihop` start at once too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(warm_folder / "commands"), prepend=os.pathsep)
        yield


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses by the marks
def pytest_collection_modifyitems(items):
    """The long files go first, so that no worker is left with one at the end."""
    for item in items:
        if item.path.parent.name == "pipeline" or COSTLY_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
    items.sort(
        key=lambda item: (
            item.path.name != "test_whole_sample.py",
            item.path.parent.name != "pipeline",
        )
    )
