"""Once the downloads are done, no command sends a request or stores an identifier."""

import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from sentihop.models.encoder.hub import fetch_model
from sentihop.project.params_file import set_params
from tests.corpus.server import recording_proxy
from tests.parameters import ROOT
from tests.pipeline.project import run
from tests.reviews.model.hub import NAME, hub_of

# What would keep a library quiet without our doing, or take a request past the proxy.
QUIETING = re.compile("^(CI|GITHUB_ACTIONS|TF_BUILD|DO_NOT_TRACK|HF_.*|XDG_.*)$|TELEMETRY|PROXY")
ENDPOINTS = ("HF_ENDPOINT", "DVC_ANALYTICS_ENDPOINT", "DVC_UPDATER_ENDPOINT")
IDENTIFIERS = re.compile("deviceid|onnxruntime|telemetry|user_id")
REVIEWS = ROOT / "docs/reviews.csv"


def python(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def assert_dvc_is_silent(folder):
    """It reports from a detached process, which may outlast the test. So its word counts too."""
    printed = run(folder, "dvc version --verbose")  # the one command that looks for an update
    assert "Analytics is disabled" in printed
    assert "Check for update is disabled" in printed


@pytest.fixture(scope="module")
def hub_cache(tiny_encoder, tmp_path_factory):
    cache = tmp_path_factory.mktemp("hub")
    with pytest.MonkeyPatch.context() as patch, hub_of(tiny_encoder, cache, patch):
        fetch_model(NAME)
    return str(cache)


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """A user with a new home, who has switched nothing off, behind a recording proxy."""
    home = tmp_path / "home"
    home.mkdir()
    with recording_proxy() as (proxy, requests):
        for name in [name for name in os.environ if QUIETING.search(name.upper())]:
            monkeypatch.delenv(name)
        for name in ("http_proxy", "https_proxy", "all_proxy", *ENDPOINTS):
            monkeypatch.setenv(name, proxy)
        monkeypatch.delenv("SENTIHOP_OFFLINE")
        monkeypatch.setenv("HOME", str(home))
        monkeypatch.setenv("HF_HUB_CACHE", constants.HF_HUB_CACHE)
        monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
        # Asked before the runtime is ever imported, so that a failing test sends nothing either.
        assert python("import os, sentihop; print(os.getenv('ORT_DISABLE_TELEMETRY'))") == ["1"]

        def identifiers():
            return [p for p in home.rglob("*") if IDENTIFIERS.search(str(p.relative_to(home)))]

        yield SimpleNamespace(requests=requests, identifiers=identifiers)


def test_the_shipped_model_s_commands_are_silent(general, watched, tmp_path):
    lines = REVIEWS.read_text("utf-8").splitlines(keepends=True)
    (tmp_path / "few.csv").write_text("".join(lines[:12]), "utf-8")
    assert "opinions" in run(tmp_path, "sentihop analyze few.csv --html page.html -o found.xlsx")
    assert "positive" in run(tmp_path, "sentihop predict --model general few.csv")
    assert "ccuracy" in run(tmp_path, "sentihop evaluate --model general few.csv")
    assert (watched.requests, watched.identifiers()) == ([], [])


def test_a_project_with_an_encoder_from_the_hub_is_silent(
    warm_stages, hub_cache, watched, tmp_path
):
    cache, project = {"HF_HUB_CACHE": hub_cache}, tmp_path / "project"
    run(tmp_path, f"sentihop init project --data {REVIEWS} --vectors sample --variant majority")
    changes = {"encoder.pretrained": NAME, "encoder.epochs": 1, "seeds.encoder": 1}
    set_params(project / "params.yaml", changes)
    run(project, "dvc repro vocab")
    assert_dvc_is_silent(project)
    # Not the warm `python`, whose libraries have read their settings already.
    run(project, f"{sys.executable} -m stages train_encoder reviews", **cache)
    asking = "sentihop predict --model models/reviews/encoder --text soup --aspect soup"
    assert "soup" in run(project, asking, SENTIHOP_OFFLINE="1", **cache)
    assert (watched.requests, watched.identifiers()) == ([], [])


def test_libraries_that_were_imported_first_are_silenced_too(hub_cache, watched):
    program = f"""
import os, sys, types
os.environ.update(HF_HUB_CACHE={hub_cache!r}, SENTIHOP_OFFLINE="1")
from huggingface_hub.utils import build_hf_headers
runtime = sys.modules["onnxruntime"] = types.ModuleType("onnxruntime")  # the real one would report
runtime.disable_telemetry_events = lambda: print("disabled")
import sentihop.reviews.model.int8_bert
from sentihop.models.encoder.hub import fetch_model
print(fetch_model({NAME!r}).is_dir())
build_hf_headers()  # with its telemetry on, this asks the Hub for a list of programs to report
"""
    assert python(program) == ["disabled", "True"]
    assert watched.requests == []


def test_dvc_is_silent_in_this_repository(watched, tmp_path):
    run(tmp_path, "git init")
    (tmp_path / ".dvc").mkdir()
    shutil.copy(ROOT / ".dvc/config", tmp_path / ".dvc")
    assert_dvc_is_silent(tmp_path)
    assert (watched.requests, watched.identifiers()) == ([], [])


def test_a_report_and_its_identifier_would_be_seen(watched, tmp_path):
    (tmp_path / "report.json").write_text("{}")
    run(tmp_path, "dvc daemon analytics report.json", DVC_NO_ANALYTICS="1")
    assert [request.split()[0] for request in watched.requests] == ["POST"]
    assert watched.identifiers()


def test_a_download_would_be_seen(watched):
    fetching = "from sentihop.models.encoder.hub import fetch_model; fetch_model('maker/absent')"
    with pytest.raises(AssertionError, match="answered 403 Forbidden"):
        python(fetching)
    assert ["maker/absent" in request for request in watched.requests] == [True]
