"""The stages' libraries take the same code on every processor with AVX2."""

import json
import os
import subprocess
import sys

import pytest

from sentihop.core import arithmetic
from tests.core.stage import as_stage
from tests.parameters import ROOT

CHOICES = """
import json, numpy, threadpoolctl, torch
from numpy._core._multiarray_umath import __cpu_features__
with torch.backends.mkl.verbose(1):
    torch.ones(64, 64) @ torch.ones(64, 64)
kernels = {each.get("architecture") for each in threadpoolctl.threadpool_info()} - {None}
print(json.dumps([*kernels, __cpu_features__["X86_V4"], torch.backends.cpu.get_cpu_capability()]))
"""
needs_avx2 = pytest.mark.skipif(not arithmetic.can_be_portable(), reason="no AVX2 here")


def printed(code, stage="train"):
    variables = {k: v for k, v in os.environ.items() if k not in arithmetic.PORTABLE}
    command = [sys.executable, "-c", as_stage(code, stage)]
    return subprocess.check_output(command, cwd=ROOT, env=variables, text=True)


@needs_avx2
@pytest.mark.slow
def test_a_stage_s_libraries_report_the_portable_code():
    output = printed(CHOICES)
    assert "CNR:COMPATIBLE" in output
    assert ["Haswell", False, "AVX2"] in [json.loads(x) for x in output.splitlines() if x[0] == "["]


@needs_avx2
@pytest.mark.parametrize(("stage", "is_portable"), [("train", True), ("speed", False)])
@pytest.mark.slow
def test_times_are_taken_with_the_fastest_code(stage, is_portable):
    code = "import sentihop.core.arithmetic as a; print(a.is_portable())"
    assert printed(code, stage) == f"{is_portable}\n"


def test_a_processor_without_avx2_is_not_asked_for_it(tmp_path, monkeypatch):
    (tmp_path / "cpuinfo").write_text("Features : fp asimd\n")
    monkeypatch.setattr(arithmetic, "PROCESSORS", tmp_path / "cpuinfo")
    monkeypatch.setattr(os, "environ", {})
    arithmetic.make_portable()
    assert os.environ == {}
