"""The same rounding on every x86-64 processor with AVX2, so that a changed result means a change.

Each numerical library picks its code by the processor that it finds, and each choice adds numbers
up in another order. Training then drifts apart, as with another seed. The libraries read these
variables when they load.
"""

import os
from pathlib import Path

PORTABLE = {
    "OPENBLAS_CORETYPE": "Haswell",  # the matrix products of NumPy and SciPy
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "ATEN_CPU_CAPABILITY": "avx2",  # torch's own kernels
    "ONEDNN_MAX_CPU_ISA": "AVX2",  # its LSTMs
    "MKL_CBWR": "COMPATIBLE",  # its matrix products. With AVX2, AMD and Intel would still differ.
}
PROCESSORS = Path("/proc/cpuinfo")


def can_be_portable() -> bool:
    """Whether this is Linux with AVX2. Other systems have other builds of the libraries."""
    return PROCESSORS.is_file() and "avx2" in PROCESSORS.read_text("utf-8").split()


def is_portable() -> bool:
    return PORTABLE.items() <= os.environ.items()


def make_portable() -> None:
    """This affects the libraries that are not loaded yet, and the processes that start later."""
    if can_be_portable():
        os.environ.update(PORTABLE)
