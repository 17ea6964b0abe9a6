"""Runs before every stage: `python -m stages.NAME`, from the project's root."""

import sys
from pathlib import Path
from types import TracebackType

# A queued or temporary experiment must run its own copy of the code, not the installed one.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "src"))

from sentihop.errors import SentihopError


def _show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if isinstance(error, SentihopError):
        print(f"error: {error}", file=sys.stderr)
    elif isinstance(error, KeyboardInterrupt):
        print("Interrupted. The next run carries on from this stage.", file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, trace)


sys.excepthook = _show
