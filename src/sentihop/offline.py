"""The switch that forbids every download."""

import os


def is_offline() -> bool:
    return os.environ.get("SENTIHOP_OFFLINE", "") not in ("", "0")
