"""Progress on standard error: a bar in a terminal, and in a log one line a minute at most."""

import sys
from collections.abc import Iterable
from math import inf
from time import monotonic
from typing import Any

from tqdm import tqdm

TERMINAL_SECONDS, LOG_SECONDS = 15, 60  # between two lines


class _Log:
    """Gives each drawing of a bar a line of its own."""

    def write(self, text: str) -> None:
        if text.strip():
            print(text.strip(), file=sys.stderr)

    def flush(self) -> None:
        sys.stderr.flush()


def progress(items: Iterable[Any] | None, title: str, unit: str, **options: Any) -> tqdm:
    """Iterate over it, or call its `update`. Short work shows nothing. The options are tqdm's."""
    pace: dict[str, Any] = {"delay": 1}
    if not sys.stderr.isatty():
        pace = {"delay": LOG_SECONDS, "mininterval": LOG_SECONDS, "maxinterval": inf}
        pace |= {"file": _Log(), "ncols": 0, "leave": False}  # no columns: figures, and no bar
    return tqdm(items, title, unit=f" {unit}", **pace, **options)


def say(news: str) -> None:
    """Print a line on standard error. In a terminal, it overwrites any progress bar."""
    print(f"\r{news:79}" if sys.stderr.isatty() else news, file=sys.stderr)


class Bulletin:
    """Occasional lines of progress from a worker, where several bars would overwrite each other."""

    def __init__(self) -> None:
        self._last = monotonic()

    def __call__(self, news: str) -> None:
        if monotonic() - self._last > (TERMINAL_SECONDS if sys.stderr.isatty() else LOG_SECONDS):
            self._last = monotonic()
            say(news)
