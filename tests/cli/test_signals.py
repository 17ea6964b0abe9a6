"""A command that is stopped leaves no draft, and no review in the temporary folder."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow
PROGRAM = """
import sys
from pathlib import Path
from sentihop.cli import main
from sentihop.formats.writing.output import Outputs
from sentihop.formats.writing.workbook_writer import Sheet, write_workbook

def batches():
    yield [{"text": "The tea was cold."}]
    print(flush=True)
    sys.stdin.read()

def command():
    with Outputs() as outputs, outputs.add(Path("out.xlsx")).writing() as file:
        write_workbook(file, [Sheet("a", ["text"], batches())])

main.app = command
main.main()
"""


def start(folder, *before):
    process = subprocess.Popen(
        [*before, sys.executable, "-c", PROGRAM],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)},
    )
    process.stdout.readline()
    assert sorted(path.name[:6] for path in folder.iterdir()) == [".draft", "openpy"]
    return process


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_nothing_behind(tmp_path, number):
    with start(tmp_path) as process:
        process.send_signal(number)
        process.send_signal(number)
        assert process.wait() == 128 + number
    assert not list(tmp_path.iterdir())


def test_a_command_under_nohup_carries_on(tmp_path):
    with start(tmp_path, "nohup") as process:
        process.send_signal(signal.SIGHUP)
    assert [path.name for path in tmp_path.iterdir()] == ["out.xlsx"]
