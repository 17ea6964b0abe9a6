"""The Makefile's set-up and .ci/run, with stand-ins for what they would install."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.parameters import ROOT

pytestmark = pytest.mark.slow
TORCH = re.search("^torch==(.+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE)[1]
OLD_PYTHON = '[ "$1" = --version ] && echo Python 3.9.2'


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@pytest.fixture
def run(tmp_path):
    """Runs in a copy, where bin/ is the whole PATH."""
    for name in ("Makefile", "pyproject.toml", "constraints.txt", ".ci/run"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "bin").mkdir()
    for tool in ("bash", "dirname", "env", "git", "test", "echo", "grep", "ls", "rm", "sed"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))

    def run(*command):
        variables = {
            "PATH": str(tmp_path / "bin"),
            "LD_LIBRARY_PATH": os.getenv("LD_LIBRARY_PATH", ""),
        }
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(("given", "found"), [([], "Python 3.9.2"), (["PYTHON=absent"], "missing")])
def test_a_wrong_python_is_named_with_the_remedy(run, tmp_path, given, found):
    script(tmp_path / "bin/python3", OLD_PYTHON)
    done = run(shutil.which("make"), "setup", *given)
    assert done.returncode != 0
    assert found in done.stderr
    assert "make PYTHON=" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_a_venv_of_a_wrong_python_is_made_anew_and_a_right_one_stays(run, tmp_path):
    for name in ("bin/python3", ".venv/bin/python", ".venv/bin/python3", ".venv/bin/python3.11"):
        script(tmp_path / name, OLD_PYTHON)
    script(tmp_path / "bin/python3.11", f'exec "{sys.executable}" "$@"')
    (tmp_path / ".venv/installed").touch()
    (tmp_path / ".git").touch()
    (tmp_path / "ensurepip.py").touch()  # `python -m` looks in the current folder first
    (tmp_path / "pip.py").write_text("print('pip ran')")
    assert "pip ran" in run(shutil.which("make"), "setup").stdout
    assert sys.version.split()[0] in run(".venv/bin/python", "--version").stdout
    again = run(shutil.which("make"), "setup")
    assert (again.returncode, "pip ran" in again.stdout) == (0, False)


@pytest.fixture
def setup(run, tmp_path):
    """Run `make setup` on Linux, with a pip that prints its arguments and installs nothing."""
    fake = '[ "$2" = pip ] || exit 0; echo "$*"; case "$*" in *unreachable*) exit 1; esac'
    script(tmp_path / ".venv/bin/python", fake)
    script(tmp_path / "bin/uname", "echo Linux")
    (tmp_path / ".git").touch()

    def setup(*variables):
        done = run(shutil.which("make"), "--silent", "setup", *variables)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return setup


@pytest.mark.parametrize(("gpu", "given"), [("exit 9", []), (None, []), ("", ["TORCH=cpu"])])
def test_torch_s_cpu_build_comes_first_without_a_gpu_or_on_request(setup, tmp_path, gpu, given):
    if gpu is not None:
        script(tmp_path / "bin/nvidia-smi", gpu)
    *_, news, torch, rest = setup(*given)
    assert "Taking torch's CPU build" in news
    assert torch.endswith(f"--index-url https://download.pytorch.org/whl/cpu torch=={TORCH}+cpu")
    assert "--no-deps --retries 1" in torch
    assert "--editable" in rest and "index" not in rest


@pytest.mark.parametrize(
    ("has_gpu", "given"), [(True, []), (False, ["TORCH=cuda"]), (False, ["TORCH_INDEX="])]
)
def test_cuda_is_announced_and_no_other_index_is_asked(setup, tmp_path, has_gpu, given):
    if has_gpu:
        script(tmp_path / "bin/nvidia-smi", "echo GPU 0")
    *_, news, rest = printed = setup(*given)
    assert "3 GB" in news and "--editable" in rest
    assert "--index-url" not in "".join(printed)


def test_an_index_that_cannot_be_reached_is_done_without(setup):
    *_, news, rest = setup("TORCH_INDEX=unreachable")
    assert "could not be had" in news and "3 GB" in news
    assert "--editable" in rest


def test_only_linux_has_a_choice_of_builds(setup, tmp_path):
    script(tmp_path / "bin/uname", "echo Darwin")
    assert ["--editable" in line for line in setup()] == [True]


def test_an_installed_torch_stays_until_another_build_is_asked_for(setup, tmp_path):
    (tmp_path / f".venv/lib/python3.11/site-packages/torch-{TORCH}+cpu.dist-info").mkdir(
        parents=True
    )
    assert ["--editable" in line for line in setup()] == [True]
    assert "uninstall" in setup("TORCH=cuda")[0]
    assert setup("TORCH=cuda") == setup() == []


def test_ci_asks_no_other_index_and_requires_the_shipped_model(run, tmp_path):
    script(tmp_path / "bin/make", 'echo "[${TORCH_INDEX-unset}] $CI"')
    assert set(run(".ci/run").stdout.splitlines()) == {"[] true"}


@pytest.mark.parametrize("status", [0, 1])
def test_ci_runs_without_its_tools_and_says_what_is_missing(run, tmp_path, status):
    script(tmp_path / "bin/make", f'echo "make $1"; [ "$1" = lint ] || exit {status}')
    script(tmp_path / "bin/id", "echo 1000")
    script(tmp_path / "bin/apt-get", "echo apt-get needs root")
    script(tmp_path / "bin/conda", "exit 1")
    done = run(".ci/run")
    assert (done.returncode, done.stdout) == (status, "make lint\nmake test\n")
    assert "Install chromium" in done.stderr
    assert "Install actionlint" in done.stderr


def test_ci_installs_what_it_can(run, tmp_path):
    script(
        tmp_path / "bin/make",
        '[ "$1" = lint ] || { command -v chromium && command -v actionlint; }',
    )
    script(tmp_path / "bin/id", "echo 1000")
    script(tmp_path / "bin/pdftotext", "")
    script(tmp_path / "bin/sudo", 'shift; "$@"')
    for installer, tool in (("apt-get", "bin/chromium"), ("conda", "build/tools/bin/actionlint")):
        script(tmp_path / f"{tool}.absent", "")
        script(tmp_path / "bin" / installer, f"{shutil.which('cp')} {tool}.absent {tool}")
    done = run(".ci/run")
    assert done.returncode == 0
    assert "Install" not in done.stderr
