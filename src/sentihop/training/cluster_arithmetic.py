"""Making Dask's workers round as the stage does. See core/arithmetic.py."""

import os

import distributed

from sentihop.core import arithmetic
from sentihop.core.errors import SentihopError


def match_arithmetic(client: distributed.Client, seconds_to_restart: float) -> None:
    """A worker's libraries are loaded already, so only a restart changes how they round."""
    wanted = arithmetic.is_portable()
    if all(client.run(_rounds_alike, wanted).values()):
        return
    client.register_plugin(_Arithmetic(wanted))
    client.wait_for_workers(1, timeout=seconds_to_restart)
    for worker, is_alike in client.run(_rounds_alike, wanted).items():
        if not is_alike:
            variables = " ".join(f"{name}='{v}'" for name, v in arithmetic.PORTABLE.items())
            raise SentihopError(
                f"The Dask worker {worker} would round otherwise than this machine, and has no "
                f"nanny to restart it. Start it without --no-nanny, or "
                f"{'with' if wanted else 'without'} {variables}."
            )


class _Arithmetic(distributed.NannyPlugin):
    """A nanny's workers inherit its variables. Those that join later get the plugin too."""

    name, restart = "sentihop-arithmetic", True

    def __init__(self, is_portable: bool) -> None:
        self.is_portable = is_portable

    def setup(self, nanny: distributed.Nanny) -> None:
        for name in arithmetic.PORTABLE:
            os.environ.pop(name, None)
        if self.is_portable:
            arithmetic.make_portable()


def _rounds_alike(is_portable: bool) -> bool:
    return arithmetic.is_portable() == (is_portable and arithmetic.can_be_portable())
