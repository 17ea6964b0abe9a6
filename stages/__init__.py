"""Runs before every stage: `python -m stages.NAME`, from the project's root."""

import atexit
import gc
import os
import sys
from pathlib import Path
from types import TracebackType

# A queued or temporary experiment must run its own copy of the code, not the installed one.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "src"))

from sentihop.core.arithmetic import make_portable
from sentihop.core.errors import SentihopError
from sentihop.core.orphans import end_with_dvc
from sentihop.core.parameters import read_params as read_params

# Portable arithmetic would distort these stages' times, or make a transformer three times slower.
NATIVE = ("timing", "speed", "train_encoder", "train_general", "score_general", "adapt", "curve")
if "numpy" not in sys.modules and not any(
    word.rpartition("stages.")[2] in NATIVE for word in sys.orig_argv
):
    make_portable()

# Not looking for garbage among the libraries' objects saves each stage 0.1 to 0.3 seconds.
gc.set_threshold(50_000)
atexit.register(gc.freeze)

# The user's checkout. A queued or temporary experiment runs in a copy, which lacks untracked files.
ROOT = Path(os.environ.get("DVC_ROOT", "."))


def _show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """A fault in the user's data or parameters gets its message, with no traceback."""
    if isinstance(error, SentihopError):
        print(f"error: {error}", file=sys.stderr)
    elif isinstance(error, KeyboardInterrupt):
        print("Interrupted. The next run carries on from this stage.", file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, trace)


sys.excepthook = _show
end_with_dvc()
