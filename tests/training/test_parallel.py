"""Where runs are trained changes no result."""

import multiprocessing
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
import torch
from distributed import Client, LocalCluster
from threadpoolctl import threadpool_info

from sentihop.core.errors import SentihopError
from sentihop.training import parallel
from sentihop.training.parallel import run_all
from sentihop.training.run import train_run
from tests.models import toy
from tests.parameters import plan_of

FAMILIES = ["memnet_loc4", "tdlstm_att", "cnn", "context_avg", "svm", "majority"]
PLANS = [plan_of(variant, toy.settings(variant), seed) for variant in FAMILIES for seed in (0, 1)]
DIVERGING = plan_of("memnet", toy.settings("memnet", learning_rate=1e30), 7)


def results(plans):
    runs = run_all(train_run, toy.dataset(), plans, "title")
    return [(run.row(), {n: w.tobytes() for n, w in run.model.weights.items()}) for run in runs]


@pytest.fixture(scope="module")
def local_results():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTIHOP_WORKERS", "1")
        return results(PLANS)


@pytest.mark.parametrize("workers", ["2", "5", ""])
def test_the_number_of_workers_changes_no_result(workers, local_results, monkeypatch):
    monkeypatch.setenv("SENTIHOP_WORKERS", workers)
    torch.ones(300, 300) @ torch.ones(300, 300)  # a parent with live threads may still fork
    assert results(PLANS) == local_results
    assert [(row["variant"], row["seed"]) for row, _ in local_results] == [
        (plan.variant, plan.seed) for plan in PLANS
    ]


def process_and_threads(dataset, plan):
    of_torch = re.findall(r"get_(?:num|max)_threads\(\) : (\d+)", torch.__config__.parallel_info())
    return os.getpid(), {*map(int, of_torch), *(pool["num_threads"] for pool in threadpool_info())}


@pytest.mark.parametrize("workers", [1, 2])
def test_each_run_has_one_thread_whatever_torch_was_told(workers, monkeypatch, request):
    monkeypatch.setenv("SENTIHOP_WORKERS", str(workers))
    before = torch.get_num_threads()
    request.addfinalizer(lambda: torch.set_num_threads(before))
    torch.set_num_threads(2)
    for process, threads in run_all(process_and_threads, None, PLANS[2:4], "title"):
        assert threads == {1}
        assert (process == os.getpid()) == (workers == 1)
    assert torch.get_num_threads() == 2


def test_a_workers_error_arrives_as_it_was_raised_and_no_worker_stays(monkeypatch):
    monkeypatch.setenv("SENTIHOP_WORKERS", "2")
    before = set(multiprocessing.active_children())
    endless = plan_of("memnet", toy.settings("memnet", epochs=10**6), 0)
    with pytest.raises(SentihopError, match=r"^memnet diverged in epoch 1 of seed 7"):
        results([endless, DIVERGING])
    assert set(multiprocessing.active_children()) <= before


def die_in_a_worker(dataset, plan):
    assert multiprocessing.parent_process()
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_killed_worker_is_an_error_with_a_remedy(monkeypatch):
    monkeypatch.setenv("SENTIHOP_WORKERS", "2")
    with pytest.raises(SentihopError, match=r"title: a worker was killed.*SENTIHOP_WORKERS"):
        run_all(die_in_a_worker, None, PLANS[:2], "title")


@pytest.mark.parametrize("workers", ["0", "-1", "two", "1.5"])
def test_a_bad_number_of_workers_is_refused(workers, monkeypatch):
    monkeypatch.setenv("SENTIHOP_WORKERS", workers)
    with pytest.raises(SentihopError, match=f"SENTIHOP_WORKERS is '{workers}'. Set it to 1 or"):
        results(PLANS)


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]
    with subprocess.Popen(command, cwd=folder) as process:
        try:
            yield
        finally:
            process.kill()


def test_a_dask_cluster_gives_the_local_results(local_results, tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    with ExitStack() as stack:
        stack.enter_context(dask(tmp_path, "scheduler", "--port", "0"))
        for _ in range(2):
            stack.enter_context(dask(tmp_path, "worker", "--nthreads", "1", "--no-nanny"))
        file = str(tmp_path / "scheduler.json")
        client = stack.enter_context(Client(scheduler_file=file, set_as_default=False, timeout=120))
        client.wait_for_workers(2, timeout=120)
        monkeypatch.setenv("SENTIHOP_SCHEDULER", client.scheduler.address)

        assert results(PLANS[:6]) == local_results[:6]
        trained = client.run(lambda dask_worker: dask_worker.state.executed_count)
        assert len(trained) == 2
        assert sum(trained.values()) >= 6
        with pytest.raises(SentihopError, match=r"^memnet diverged in epoch 1 of seed 7"):
            results([DIVERGING])


@pytest.mark.parametrize(("workers", "message"), [(0, "has no workers"), (1, "several threads")])
def test_an_unfit_cluster_is_refused_with_the_command_to_run(workers, message, monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 1)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": False}
    options |= {"protocol": "tcp", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, threads_per_worker=2, **options) as cluster:
        monkeypatch.setenv("SENTIHOP_SCHEDULER", cluster.scheduler_address)
        with pytest.raises(SentihopError, match=f"{message}.*`dask worker .* --nthreads 1"):
            results(PLANS)


def test_an_unreachable_scheduler_is_an_error_with_a_remedy(monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:  # bound, so that nothing else can take it, and not listening
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("SENTIHOP_SCHEDULER", address)
        with pytest.raises(SentihopError, match=f"No Dask scheduler answers at {address}.*unset"):
            results(PLANS)


def test_a_scheduler_without_dask_installed_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setenv("SENTIHOP_SCHEDULER", "inproc://unused")
    with pytest.raises(SentihopError, match=r"pip install '\.\[dask\]'"):
        results(PLANS)
