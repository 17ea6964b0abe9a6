"""A command that is told to stop cleans up first, as it does on Ctrl-C."""

import signal
import sys

_STOPPING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Stopped(SystemExit):
    """It removes drafts on its way out, and lets openpyxl remove its temporary files at exit."""


def exit_cleanly_on_signals() -> None:
    for number in _STOPPING:
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup's SIGHUP stays ignored
            signal.signal(number, _stop)


def ignore_signals() -> None:
    """For the rest of an exit that has begun."""
    for number in _STOPPING:
        signal.signal(number, signal.SIG_IGN)


def _stop(number: int, _: object) -> None:
    if not isinstance(sys.exception(), Stopped):  # `timeout` and a closing terminal send two
        raise Stopped(128 + number)
