"""The folder that all of a user's projects share."""

import os
from pathlib import Path

from platformdirs import user_cache_dir


def cache_folder() -> Path:
    """It holds downloads, vector tables, and the checksums of outputs."""
    return Path(os.environ.get("SENTIHOP_CACHE") or user_cache_dir("sentihop"))
