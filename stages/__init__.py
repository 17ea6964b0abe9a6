"""The study's scripts, one for each kind of stage. `__main__.py` starts them."""

import os
import sys
from pathlib import Path

# A queued or temporary experiment must run its own copy of the code, not the installed one.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "src"))

# The user's checkout. Such an experiment runs in a copy, which lacks untracked files.
ROOT = Path(os.environ.get("DVC_ROOT", "."))
