"""Ending a stage when DVC is killed, and a worker when its stage is. SIGKILL reaches no child."""

import os
import time
from _thread import start_new_thread
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

PAUSE = 0.2  # seconds between two checks, which is less than DVC takes to start again


def end_with_dvc() -> None:
    """Where there is a /proc, this sees past any shells and wrappers between DVC and the stage."""
    if (stage := os.environ.get("DVC_STAGE")) is None:
        return
    parent, between = os.getppid(), {}
    with suppress(OSError):
        child, above = os.getpid(), parent
        while _was_started_for(stage, above):
            between[above] = _parent_and_session(above)[0]
            child, above = above, between[above]
        # A process leads its session or has its parent's. Any other was adopted: DVC is gone.
        if _parent_and_session(child)[1] not in (child, _parent_and_session(above)[1]):
            os._exit(1)
    end_with_parent(parent, between)


def end_with_parent(parent: int, between: Mapping[int, int] = {}) -> None:
    """Exit once this process, or one of those between, has another parent than it had.

    A parent passes its own id, since it may be gone before this process starts.
    """

    def watch() -> None:
        with suppress(OSError):
            while os.getppid() == parent and all(
                _parent_and_session(process)[0] == above for process, above in between.items()
            ):
                time.sleep(PAUSE)
        os._exit(1)

    if os.name == "posix":  # on Windows, an orphan keeps its parent's id
        start_new_thread(watch, ())  # unlike `threading`, this does not wait for the start


def _was_started_for(stage: str, process: int) -> bool:
    with suppress(OSError):
        variables = Path(f"/proc/{process}/environ").read_bytes().split(b"\0")
        return os.fsencode(f"DVC_STAGE={stage}") in variables
    return False


def _parent_and_session(process: int) -> tuple[int, int]:
    after_name = Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")[2]
    _, parent, _, session, *_ = after_name.split()
    return int(parent), int(session)
