"""A program may fork after it has used a model, as multiprocessing and gunicorn do."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow
PROGRAM = """
import multiprocessing, torch, sentihop

def opinions():
    return sentihop.findings(["The food was good.", "The staff was slow."]).opinions.to_csv()

def large_sum():
    return torch.ones(2**20).add(1).sum().item()

torch.set_num_threads(2)
expected = opinions()
large_sum()  # as a larger model would, this starts torch's threads
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply_async(opinions).get(120) == expected
    assert pool.apply_async(large_sum).get(120) == 2**21
assert torch.get_num_threads() == 2
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a fork safe")
def test_findings_are_the_same_in_a_fork_of_a_process_that_has_called_it(general):
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
