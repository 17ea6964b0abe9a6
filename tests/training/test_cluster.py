"""Runs on Dask workers that are processes of their own, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from sentihop.core import arithmetic
from sentihop.core.errors import SentihopError
from sentihop.models.encoder.pretrained import packed, unpacked
from sentihop.training import cluster
from sentihop.training.parallel import run_all
from tests.parameters import ROOT
from tests.training.test_parallel import DIVERGING, PLANS, results
from tests.waiting import wait_until

pytestmark = pytest.mark.slow
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
LOOPBACK |= {"worker_dashboard_address": "127.0.0.1:0", "processes": False}
# `dask worker`, three times, in forks that share the seconds of importing torch.
THREE_WORKERS = """
import os, torch._dynamo, sentihop.training.cluster
from distributed.cli.dask_worker import main
os.fork() and os.fork()
main()
"""


@contextmanager
def workers(address, folder, *command):
    command = [sys.executable, *command, address, "--nthreads", "1", "--host", "127.0.0.1"]
    command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    variables = os.environ | {"PYTHONPATH": str(ROOT / "src"), "DASK_TEMPORARY_DIRECTORY": folder}
    variables["DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED"] = "False"
    with subprocess.Popen(command, cwd=folder, env=variables, process_group=0) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(scope="module")
def workers_client(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("workers"))
    with (
        LocalCluster(n_workers=0, **LOOPBACK) as local,
        workers(local.scheduler_address, folder, "-c", THREE_WORKERS, "--no-nanny"),
        Client(local, set_as_default=False) as client,
    ):
        client.wait_for_workers(3, timeout=120)
        yield client


@pytest.fixture
def client(workers_client, monkeypatch):
    monkeypatch.setenv("SENTIHOP_SCHEDULER", workers_client.scheduler.address)
    return workers_client


def test_a_cluster_gives_the_local_results(client, monkeypatch):
    remote = results(PLANS[:6])
    trained = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(trained.values()) >= 6
    with pytest.raises(SentihopError, match=r"^memnet diverged in epoch 1 of seed 7"):
        results([DIVERGING])
    monkeypatch.delenv("SENTIHOP_SCHEDULER")
    assert remote == results(PLANS[:6])


@pytest.mark.parametrize("name", ["sentihop.models.memnet", "sentihop.training", "numpy"])
def test_workers_on_other_code_are_refused(client, name, monkeypatch):
    monkeypatch.setitem(cluster.AT_IMPORT, name, "edited")
    with pytest.raises(SentihopError, match=f"other code.* {name} is .* and edited here.*restart"):
        results(PLANS[:1])


def flip_arithmetic(monkeypatch):
    """Return whether this process now claims to be portable, which its workers so far do not."""
    if not arithmetic.can_be_portable():
        pytest.skip("no AVX2 here")
    wanted = not arithmetic.is_portable()
    monkeypatch.setattr(arithmetic, "is_portable", lambda: wanted)
    return wanted


def test_a_worker_that_would_round_otherwise_is_restarted(tmp_path, monkeypatch):
    def kernel(*_):
        return os.environ.get("MKL_CBWR")

    with LocalCluster(n_workers=0, **LOOPBACK) as local:
        monkeypatch.setenv("SENTIHOP_SCHEDULER", local.scheduler_address)
        monkeypatch.setattr(cluster, "WORKER_SECONDS", 120)
        with workers(local.scheduler_address, str(tmp_path), "-m", "dask", "worker", "--nanny"):
            wanted = "COMPATIBLE" if flip_arithmetic(monkeypatch) else None
            assert run_all(kernel, None, PLANS[:1], "title") == [wanted]


def test_such_a_worker_without_a_nanny_is_refused(client, monkeypatch):
    flip_arithmetic(monkeypatch)
    with pytest.raises(SentihopError, match=r"round otherwise.*--no-nanny.*MKL_CBWR='COMPATIBLE'"):
        results(PLANS[:1])


def test_a_worker_of_a_version_that_cannot_answer_is_refused(client, monkeypatch):
    monkeypatch.setattr(cluster, "_check_worker", lambda _: __import__("sentihop.absent"))
    with pytest.raises(SentihopError, match=r"other code.*ModuleNotFoundError"):
        results(PLANS[:1])


def test_an_edit_changes_the_hash_of_its_folder_and_line_ends_change_none(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "PACKAGE", tmp_path / "sentihop")
    file, seen = tmp_path / "sentihop/models/cnn/__init__.py", []
    file.parent.mkdir(parents=True)
    for content in (b"a = 1\n", b"a = 1\r\n", b"a = 2\n"):
        file.write_bytes(content)
        seen.append(cluster.installed()["sentihop.models.cnn"])
    assert seen[0] == seen[1] != seen[2]


def test_a_worker_needs_none_of_the_client_s_paths(client, tmp_path):
    def work(source, files, _, plan):
        plan.checkpoints.mkdir(parents=True)
        with unpacked(source, files) as here:
            return Path(here, "config.json").read_text(), plan.checkpoints

    (tmp_path / "config.json").write_text("shape")
    files = packed(str(tmp_path))
    (tmp_path / "config.json").unlink()
    plan = PLANS[0]._replace(checkpoints=tmp_path / "key/seed-0")
    ((read, checkpoints),) = run_all(partial(work, str(tmp_path), files), None, [plan], "title")
    assert (read, checkpoints.parts[-2:]) == ("shape", ("key", "seed-0"))
    assert not checkpoints.parent.exists()
    assert list(tmp_path.iterdir()) == []


def test_a_run_ends_when_nobody_waits_for_it(client, tmp_path):
    def work(folder, plan):
        while plan.seed and not (folder / "started").exists():
            time.sleep(0.01)
        if plan.seed:
            raise SentihopError("the other run failed")
        try:
            while True:
                (folder / "started").touch()
                time.sleep(0.01)
        finally:
            (folder / "ended").touch()

    with pytest.raises(SentihopError, match="the other run failed"):
        run_all(work, tmp_path, PLANS[:2], "title")
    wait_until((tmp_path / "ended").exists)


def test_a_lost_run_is_repeated_and_losing_every_worker_is_an_error(client, tmp_path, monkeypatch):
    """This comes last of those that share the workers."""

    def die_once(mark, plan):
        if not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return plan.seed

    assert run_all(die_once, tmp_path / "first", PLANS[1:2], "title") == [1]
    monkeypatch.setattr(cluster, "LOOK_SECONDS", 0.1)
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.5)
    for allowed in (0, 3):  # Dask gives up on the run, and then waits for a worker that never comes
        client.cluster.scheduler.allowed_failures = allowed
        with pytest.raises(SentihopError, match=r"title: workers of .* killed.*--memory-limit"):
            run_all(die_once, tmp_path / str(allowed), PLANS[:1], "title")


@pytest.mark.parametrize(("count", "message"), [(0, "has no workers"), (1, "several threads")])
def test_an_unfit_cluster_is_refused_with_the_command_to_run(count, message, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
    with LocalCluster(n_workers=count, threads_per_worker=2, **LOOPBACK) as local:
        monkeypatch.setenv("SENTIHOP_SCHEDULER", local.scheduler_address)
        with pytest.raises(SentihopError, match=f"{message}.*`dask worker .* --nthreads 1"):
            results(PLANS)


def test_an_unreachable_scheduler_is_an_error_with_a_remedy(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:  # bound, so that nothing else can take it, and not listening
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("SENTIHOP_SCHEDULER", address)
        with pytest.raises(SentihopError, match=f"No Dask scheduler answers at {address}.*unset"):
            results(PLANS)
