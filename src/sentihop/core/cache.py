"""The folder that all of a user's projects share."""

import os
from pathlib import Path

from pooch import os_cache


def cache_folder() -> Path:
    """It holds downloads, vector tables, and the checksums of outputs."""
    return Path(os.environ.get("SENTIHOP_CACHE") or os_cache("sentihop"))
