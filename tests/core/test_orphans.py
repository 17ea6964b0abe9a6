"""SIGKILL of DVC or of a stage leaves no process behind."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

from sentihop.core.drafts import draft_of
from tests.core.stage import as_stage
from tests.parameters import ROOT
from tests.waiting import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="no /proc")]
STAGE = """
import os, sys, time, stages
from types import SimpleNamespace as Any
from sentihop.training import parallel

def work(*_):
    os.write(1, b"%d %d\\n" % (os.getpid(), os.getppid()))
    time.sleep(600)

parallel._is_on_gpu = lambda _: "spawn" in sys.argv
parallel.run_all(work, None, [Any(is_large=False)] * 2, "title")
"""
# It starts a stage as DVC does.
DVC = "import os, subprocess, sys; os.environ['DVC_STAGE'] = 'a'; subprocess.run(sys.argv[1:])"
WAITS = as_stage("import os, time; print(os.getpid(), flush=True); time.sleep(600)")


@contextmanager
def started(*command):
    """In a process group of its own, so that a failure leaves nothing either."""
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, process_group=0) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(process).status() == psutil.STATUS_ZOMBIE
    return True


def shells(count):
    return ["sh", "-c", '"$@"; true', "sh"] * count


@pytest.mark.parametrize("between", [0, 2])
def test_a_stage_ends_with_dvc_whatever_is_between(between):
    with started(sys.executable, "-c", DVC, *shells(between), sys.executable, "-c", WAITS) as dvc:
        stage = int(dvc.stdout.readline())
        assert not is_gone(stage)
        dvc.kill()
        wait_until(lambda: is_gone(stage))


@pytest.mark.parametrize("way", ["fork", "spawn"])
def test_workers_end_with_their_stage(way):
    with started(sys.executable, "-c", STAGE, way) as stage:
        for _ in range(2):
            assert int(stage.stdout.readline().split()[1]) == stage.pid
        workers = psutil.Process(stage.pid).children()
        stage.kill()
        wait_until(lambda: all(is_gone(worker.pid) for worker in workers))


@pytest.mark.parametrize(("variable", "printed"), [("DVC_STAGE", b""), ("OTHER", b"ran\n")])
def test_a_stage_that_dvc_has_left_already_never_starts_and_one_by_hand_does(variable, printed):
    late = "import os, time\nwhile os.getppid() == int(os.environ['FIRST']): time.sleep(0.01)\n"
    command = f'FIRST=$$ {variable}=a "$0" -c "$1" &'
    done = subprocess.run(
        ["sh", "-c", command, sys.executable, late + as_stage("print('ran')")],
        cwd=ROOT,
        capture_output=True,
        start_new_session=True,
    )
    assert (done.stdout, done.stderr) == (printed, b"")


def test_a_stage_replaces_the_folder_that_an_earlier_run_left(tmp_path):
    for name in ("old", "new"):
        with draft_of(tmp_path / "bundle", replace_folder=True) as draft:
            (draft / name).mkdir(parents=True)
    assert [path.name for path in tmp_path.rglob("*")] == ["bundle", "new"]
