import threading
from http.server import HTTPServer

import pytest

from tests.project.ci import toy
from tests.project.ci.mock_github import MockGitHub


@pytest.fixture(scope="session")
def toy_origin(tmp_path_factory):
    return toy.build(tmp_path_factory.mktemp("origin"))


@pytest.fixture
def toy_clone(toy_origin, tmp_path, monkeypatch):
    """The current folder: a fresh clone, with no data and no DVC cache."""
    toy.run(tmp_path, "git", "clone", str(toy_origin), "clone")
    monkeypatch.chdir(tmp_path / "clone")
    return tmp_path / "clone"


@pytest.fixture
def github(monkeypatch):
    """A server on loopback, and the variables by which a workflow would name it."""
    with HTTPServer(("127.0.0.1", 0), MockGitHub) as server:
        server.comments, server.headers, server.refusal = [], {}, None
        monkeypatch.setenv("GITHUB_API_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("GITHUB_REPOSITORY", "owner/name")
        monkeypatch.setenv("GITHUB_TOKEN", "test-token")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
