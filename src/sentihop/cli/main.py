"""The entry point. Commands import their work when they run, so that `--help` is instant."""

import gc
import signal
import sys
from copy import copy
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from sentihop import __version__
from sentihop.cli.analyze import analyze, cache
from sentihop.cli.ci import check, comment, diff, plan
from sentihop.cli.compare import compare, examples
from sentihop.cli.predict import evaluate, explain, export, predict
from sentihop.cli.projects import add, init, inspect, upgrade
from sentihop.cli.stdout import checked_stdout
from sentihop.core.errors import SentihopError

STOPPING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"sentihop {__version__}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, help="Print the version.")


@app.callback()
def sentihop(version: Annotated[bool, _VERSION] = False) -> None:
    """Train, compare and use aspect-level and sentence-level sentiment models."""


class StrictCommand(TyperCommand):
    """An option that takes one value refuses two different ones, where click keeps the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        collector = copy(self)  # the same command, but it keeps every value of every option
        collector.params = list(map(copy, self.params))
        options = [param for param in collector.params if isinstance(param, TyperOption)]
        single = [option for option in options if not (option.multiple or option.is_flag)]
        for option in single:
            option.multiple = True
        given, _, _ = collector.make_parser(ctx).parse_args(list(args))
        for option in single:
            if len(values := dict.fromkeys(given.get(option.name or "", ()))) > 1:
                shown = " and ".join(map(repr, values))
                raise typer.BadParameter(f"It takes one value, but got {shown}.", ctx, option)
        return super().parse_args(ctx, args)


USING = (inspect, predict, analyze, evaluate, explain, export, cache)
for command in (init, add, upgrade, *USING, examples, compare, plan, diff, check, comment):
    app.command(cls=StrictCommand)(command)


class Stopped(SystemExit):
    """It removes drafts on its way out, and lets openpyxl remove its temporary files at exit."""


def _stop(number: int, _: object) -> None:
    if not isinstance(sys.exception(), Stopped):  # `timeout` and a closing terminal send two
        raise Stopped(128 + number)


def main() -> None:
    """A command that is told to stop cleans up first, as it does on Ctrl-C."""
    for number in STOPPING:
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup's SIGHUP stays ignored
            signal.signal(number, _stop)
    try:
        with checked_stdout():
            app()
    except Stopped:
        for number in STOPPING:  # for the rest of the exit
            signal.signal(number, signal.SIG_IGN)
        raise
    except SentihopError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()  # or the exit would first search all that was imported for garbage
