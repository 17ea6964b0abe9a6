"""Output that does not fit is an error, however Python buffers it."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow
PROGRAM = """
import resource, sys
from sentihop.cli import main
from sentihop.formats.writing.output import Outputs
from sentihop.formats.writing.replacing import STDOUT

def rows():
    with Outputs() as outputs, outputs.add(STDOUT).writing() as file:
        file.write(b"x" * 50_000)

main.app = {"rows": rows, "print": lambda: print("x" * 5000, end="")}[sys.argv[1]]
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
main.main()
"""


@pytest.mark.parametrize(("how", "unbuffered"), [("rows", "1"), ("print", "1"), ("print", "")])
def test_a_short_write_is_an_error(tmp_path, how, unbuffered):
    with (tmp_path / "out").open("wb") as file:
        result = subprocess.run(
            [sys.executable, "-c", PROGRAM, how],
            stdout=file,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            text=True,
        )
    assert result.returncode == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith("error: standard output cannot be written: File too large.")
